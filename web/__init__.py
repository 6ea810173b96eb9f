"""Pages by role, the API, the admin, and who may see what."""
