"""How to install, build, test and start an entry, read from its files."""
