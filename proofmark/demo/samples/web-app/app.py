"""Shelf's web server."""

import os
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from page import STATIC, render_page
from shelf import Shelf

MAX_FORM_BYTES = 10_000


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        match urlsplit(self.path).path:
            case "/":
                self.reply(render_page(self.server.shelf.books()))
            case "/style.css":
                self.reply((STATIC / "style.css").read_text(encoding="utf-8"), kind="text/css")
            case _:
                self.send_error(HTTPStatus.NOT_FOUND)

    def do_POST(self):
        length = self.headers.get("Content-Length", "0")
        if not length.isdecimal() or int(length) > MAX_FORM_BYTES:
            self.send_error(HTTPStatus.BAD_REQUEST, "The form is too large")
            return
        form = dict(parse_qsl(self.rfile.read(int(length)).decode(errors="replace")))
        match self.path:
            case "/add":
                self.add_book(form.get("title", ""), form.get("note", ""))
            case "/toggle":
                self.server.shelf.toggle(form.get("id"))
                self.go_home()
            case "/remove":
                self.server.shelf.remove(form.get("id"))
                self.go_home()
            case _:
                self.send_error(HTTPStatus.NOT_FOUND)

    def add_book(self, title, note):
        try:
            self.server.shelf.add(title, note)
        except ValueError as error:
            self.reply(render_page(self.server.shelf.books(), str(error), title, note))
        else:
            self.go_home()

    def go_home(self):
        self.send_response(HTTPStatus.SEE_OTHER)
        self.send_header("Location", "/")
        self.end_headers()

    def reply(self, text, kind="text/html"):
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.end_headers()
        self.wfile.write(text.encode())


def make_server(port, database):
    server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
    server.shelf = Shelf(database)
    return server


if __name__ == "__main__":
    server = make_server(int(os.environ.get("PORT", "8000")), os.environ.get("SHELF_DB", "shelf.db"))
    print(f"Shelf is at http://127.0.0.1:{server.server_port}", flush=True)
    server.serve_forever()
