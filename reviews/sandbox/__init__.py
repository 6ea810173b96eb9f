"""A place to run an entry's programs from which they can reach nothing else."""
