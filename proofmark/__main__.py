from proofmark.cli import main

main()
