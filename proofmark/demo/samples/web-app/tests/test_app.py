import tempfile
import threading
import unittest
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from app import make_server
from shelf import Shelf


class AppTest(unittest.TestCase):
    def setUp(self):
        self.database = Path(self.enterContext(tempfile.TemporaryDirectory())) / "shelf.db"
        self.server = self.enterContext(make_server(0, self.database))
        threading.Thread(target=self.server.serve_forever, args=(0.01,)).start()
        self.addCleanup(self.server.shutdown)

    def visit(self, path, **form):
        address = f"http://127.0.0.1:{self.server.server_port}{path}"
        with build_opener(ProxyHandler({})).open(address, urlencode(form).encode() or None) as response:
            return response.read().decode()

    def test_a_book_is_kept(self):
        self.visit("/add", title="Middlemarch", note="Long, and worth it")
        assert "Long, and worth it" in self.visit("/")
        assert [book["title"] for book in Shelf(self.database).books()] == ["Middlemarch"]

    def test_a_book_is_read_and_then_removed(self):
        self.visit("/add", title="Emma")
        assert "1 of 1 read" in self.visit("/toggle", id=1)
        assert "Nothing here yet" in self.visit("/remove", id=1)

    def test_blank_and_repeated_titles_are_refused(self):
        self.visit("/add", title="Emma")
        assert "already on the shelf" in self.visit("/add", title=" emma ")
        assert "Give the book a title" in self.visit("/add", title=" ")

    def test_markup_stays_text(self):
        assert "&lt;b&gt;Emma" in self.visit("/add", title="<b>Emma")
