"""Teams and submissions: a URL or an archive becomes a frozen snapshot."""
