"""How a URL, a git repository, a folder or a zip becomes a snapshot. Nothing here imports Django."""
