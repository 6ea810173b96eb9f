"""The list of books, kept in SQLite."""

import sqlite3
from contextlib import closing

SCHEMA = """
CREATE TABLE IF NOT EXISTS books (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT NOT NULL UNIQUE COLLATE NOCASE,
    note TEXT NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0
)
"""


class Shelf:
    def __init__(self, path):
        self.path = path
        self._run(SCHEMA)

    def books(self):
        return self._run("SELECT * FROM books ORDER BY finished, id DESC")

    def add(self, title, note):
        title = " ".join(title.split())
        if not title:
            raise ValueError("Give the book a title.")
        try:
            self._run("INSERT INTO books (title, note) VALUES (?, ?)", title, note.strip())
        except sqlite3.IntegrityError as error:
            raise ValueError(f"“{title}” is already on the shelf.") from error

    def toggle(self, book_id):
        self._run("UPDATE books SET finished = NOT finished WHERE id = ?", book_id)

    def remove(self, book_id):
        self._run("DELETE FROM books WHERE id = ?", book_id)

    def _run(self, statement, *values):
        # Each request has its own thread, and a connection belongs to one thread.
        with closing(sqlite3.connect(self.path)) as connection, connection:
            connection.row_factory = sqlite3.Row
            return connection.execute(statement, values).fetchall()
