"""Server-rendered pages. Each module lists its own routes."""
