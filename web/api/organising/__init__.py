"""The API of organising."""
