"""Code that entries have in common: a flag for a person to weigh, never a penalty."""
