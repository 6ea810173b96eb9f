"""Contests, tracks, roles and deadlines."""
