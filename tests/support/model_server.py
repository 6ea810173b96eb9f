"""An OpenAI-compatible server on loopback: the one part that tests replace.

    with ModelServer() as model:
        os.environ.update(model.env)
        model.respond = lambda body: Raw(429, {"Retry-After": "1"})

A responder takes the request's body and returns the reply's content (text, or a dict to send as JSON), a
`Raw` response, or `HANG`. The default is `well_behaved`; see model_judge.py.
"""

import json
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple, Self

from tests.support.model_judge import well_behaved

HANG = object()  # no answer until the server closes
KEY = "sk-loopback-test-key"


class Raw(NamedTuple):
    status: int
    headers: dict = {}
    body: str | bytes | dict | Iterable[bytes] = ""  # an iterable is sent piece by piece


def completion(content, body=None, finish_reason="stop", **fields):
    """A chat completion, with a token counted for every four characters."""
    text = content if content is None or isinstance(content, str) else json.dumps(content, ensure_ascii=False)
    prompt = sum(len(message["content"]) for message in body["messages"]) // 4 if body else 10
    message = {"role": "assistant", "content": text}
    return {
        "object": "chat.completion",
        "model": body["model"] if body else "loopback",
        "system_fingerprint": "fp_loopback",
        "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
        "usage": {"prompt_tokens": prompt, "completion_tokens": len(text or "") // 4},
        **fields,
    }


class ModelServer:
    def __init__(self, respond: Callable | None = None, delay: float = 0) -> None:
        self.respond = respond or well_behaved
        self.delay = delay
        self.requests = []  # each request's body, in order of arrival
        self.headers = []
        self.most_at_once = 0
        self._at_once = 0
        self._lock = threading.Lock()
        self._closing = threading.Event()

    def __enter__(self) -> Self:
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.model = self
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        self.env = {
            "PROOFMARK_LLM_BASE_URL": self.url,
            "PROOFMARK_LLM_MODEL": "loopback",
            "PROOFMARK_LLM_API_KEY": KEY,
        }
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, body, headers):
        with self._lock:
            self.requests.append(body)
            self.headers.append(headers)
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
        try:
            if self._closing.wait(self.delay):
                return None
            reply = self.respond(body)
            if reply is HANG:
                self._closing.wait()
                return None
            return Raw(*reply) if isinstance(reply, tuple) else Raw(200, body=completion(reply, body))
        finally:
            with self._lock:
                self._at_once -= 1


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # a client that gave up
            super().handle()

    def do_POST(self):
        length = int(self.headers["Content-Length"])
        sent = self.rfile.read(length)
        reply = self.server.model._answer(json.loads(sent), self.headers) if len(sent) == length else None
        if reply is None:
            self.close_connection = True
            return
        body = json.dumps(reply.body) if isinstance(reply.body, dict) else reply.body
        body = body.encode() if isinstance(body, str) else body
        length = {"Content-Length": len(body)} if isinstance(body, bytes) else {"Connection": "close"}
        self.send_response(reply.status)
        for name, value in {"Content-Type": "application/json", **length, **reply.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        for piece in [body] if isinstance(body, bytes) else body:
            self.wfile.write(piece)

    def log_message(self, *_):
        pass
