"""Timings and measurements; each module is one command."""
