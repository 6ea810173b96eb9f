"""The stage that runs an entry: install, build, test, start, and a visit in a browser."""
