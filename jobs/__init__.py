"""Background work that survives any process: rows in the database, claimed under a lease."""
