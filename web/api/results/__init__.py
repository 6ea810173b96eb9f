"""The API of results."""
