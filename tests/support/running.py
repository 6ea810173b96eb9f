"""Small servers and shortcuts for the tests that run entries."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from entries.snapshot import Commands
from reviews.running.options import RunOptions
from reviews.running.stage import run_entry
from standards.rubric import Rubric
from tests.support.snapshots import snapshot_of

NO_RUBRIC = Rubric(dimensions=())
NO_BROWSER = {"chromium": "no-such-browser"}


def run(files, rubric=NO_RUBRIC, ask_model=None, options=None, baseline=None, **commands):
    options = RunOptions(**{"enabled": True, "page_seconds": 120} | (options or {}))
    return run_entry(snapshot_of(files), rubric, Commands(**commands), ask_model, options, baseline or {})


@contextmanager
def host_server(pages=None):
    """A server on this machine's loopback. It keeps a list of whoever connected, in `.visits`."""

    class Handler(BaseHTTPRequestHandler):
        def handle(self):
            server.visits.append(self.client_address)
            super().handle()

        def do_GET(self):
            status, kind, body = server.pages.get(self.path, (404, "application/json", b"{}"))
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.pages, server.visits = pages or {}, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
