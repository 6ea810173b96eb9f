"""What programs can establish about an entry by reading its files."""
