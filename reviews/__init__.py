"""The review of one snapshot: its stages, and the tasks that run them."""
