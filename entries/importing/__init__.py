"""Importing entries and judges from a table: what its columns mean, a plan, and carrying it out."""
