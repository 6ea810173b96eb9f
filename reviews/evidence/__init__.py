"""Finding the lines of an entry that bear on a criterion."""
