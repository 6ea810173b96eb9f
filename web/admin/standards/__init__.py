"""Standards in the admin: the editor, published versions and the library."""
