"""Trying a draft of a Standard on one repository."""
