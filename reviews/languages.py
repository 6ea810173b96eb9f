"""Programming languages by file extension. Source in any other language is read all the same."""

_EXTENSIONS = {
    "Assembly": "asm s",
    "Astro": "astro",
    "Batch": "bat cmd",
    "C": "c h",
    "C#": "cs cshtml razor",
    "C++": "cc cpp cxx hh hpp hxx ino",
    "Clojure": "clj cljs cljc",
    "CSS": "css less sass scss styl wxss",
    "CUDA": "cu cuh",
    "Dart": "dart",
    "Elixir": "ex exs",
    "Erlang": "erl hrl",
    "F#": "fs fsx",
    "Fortran": "f f90 f95",
    "GDScript": "gd",
    "Go": "go",
    "GraphQL": "graphql gql",
    "Groovy": "groovy",
    "Haskell": "hs",
    "HTML": "html htm ejs hbs jinja jinja2 j2 jsp twig wxml",
    "Java": "java",
    "JavaScript": "js cjs mjs jsx",
    "Julia": "jl",
    "Jupyter Notebook": "ipynb",
    "Kotlin": "kt kts",
    "Lisp": "el lisp rkt scm",
    "Lua": "lua",
    "MATLAB or Objective-C": "m mm",
    "Nim": "nim",
    "OCaml": "ml mli",
    "Perl": "pl pm",
    "PHP": "php",
    "PowerShell": "ps1 psm1",
    "Protocol Buffers": "proto",
    "Python": "py pyi pyw pyx",
    "R": "r rmd",
    "Ruby": "rb erb rake",
    "Rust": "rs",
    "Scala": "scala",
    "Shell": "sh bash zsh fish",
    "Solidity": "sol",
    "SQL": "sql",
    "Svelte": "svelte",
    "Swift": "swift",
    "Terraform": "tf",
    "TypeScript": "ts cts mts tsx ets",
    "Verilog": "v sv",
    "Vim script": "vim",
    "Vue": "vue",
    "Zig": "zig",
}

LANGUAGES = {extension: name for name, extensions in _EXTENSIONS.items() for extension in extensions.split()}
OTHER_LANGUAGE = "Other"


def extension_of(path: str) -> str:
    """In lower case, without the dot. `.gitignore` and `Makefile` have none."""
    stem, _, extension = path.rpartition("/")[2].rpartition(".")
    return extension.lower() if stem else ""
