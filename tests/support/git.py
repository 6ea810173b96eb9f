"""Real git repositories, and a real smart HTTP server for them on loopback."""

import base64
import os
import subprocess
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote

ENVIRONMENT = {
    "PATH": os.environ["PATH"],
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_AUTHOR_NAME": "Sample",
    "GIT_AUTHOR_EMAIL": "sample@example.org",
    "GIT_COMMITTER_NAME": "Sample",
    "GIT_COMMITTER_EMAIL": "sample@example.org",
}


def git(path, *arguments, stdin=None):
    """Run git in `path`, apart from the user's own settings, and return what it printed."""
    done = subprocess.run(["git", *arguments], cwd=path, env=ENVIRONMENT, input=stdin, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode().strip()


def make_repository(path, files, branch="main"):
    """A work tree with one commit of `{path: text or bytes}`. Returns the commit's id."""
    Path(path).mkdir(parents=True, exist_ok=True)
    git(path, "init", "--quiet", "--template=", f"--initial-branch={branch}")
    return commit_files(path, files)


def commit_files(path, files, branch=None):
    """Commit `files`, where None deletes one. `branch` is created if need be, and stays checked out."""
    if branch:
        exists = git(path, "branch", "--list", branch)
        git(path, "switch", "--quiet", *([] if exists else ["--create"]), branch)
    write_files(path, files)
    git(path, "add", "--all", "--force")
    git(path, "-c", "gc.auto=0", "commit", "--quiet", "--allow-empty", "--message=Change files")
    return git(path, "rev-parse", "HEAD")


def write_files(path, files):
    for name, content in files.items():
        file = Path(path, name)
        if content is None:
            file.unlink()
        else:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content.encode() if isinstance(content, str) else content)


class GitServer:
    """Serves `root/name` at `f"{server.url}/name"`, waiting `delay` seconds before each answer.

    With `token`, it wants that as the password of any user. A test may set `answer` to a function from
    the path to `(status, headers, body)` or None, and `protocol` to 0 to play an old server.
    """

    def __init__(self, root, delay=0, token=None, host="127.0.0.1"):
        self.root, self.delay, self.token, self.host = Path(root), delay, token, host
        self.answer = lambda path: None
        self.protocol = 2
        self.requests = []  # (path, headers)
        self.stopping = threading.Event()

    def __enter__(self):
        self._server = ThreadingHTTPServer((self.host, 0), _Handler)
        self._server.git = self
        self.port = self._server.server_port
        self.url = f"http://{self.host}:{self.port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.stopping.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server.git
        server.requests.append((self.path, self.headers))
        request = self._body()
        if server.stopping.wait(server.delay):
            return
        status, headers, body = server.answer(self.path) or self._challenge() or self._backend(request)
        with suppress(ConnectionError):  # a client that has met its limit hangs up
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(body)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    do_POST = do_GET

    def _body(self):
        if self.headers["Transfer-Encoding"] != "chunked":
            return self.rfile.read(int(self.headers["Content-Length"] or 0))
        body = b""
        while size := int(self.rfile.readline(), 16):
            body += self.rfile.read(size + 2)[:size]
        self.rfile.readline()
        return body

    def _challenge(self):
        token = self.server.git.token
        sent = base64.b64decode(self.headers.get("Authorization", "").removeprefix("Basic ")).decode()
        if token and sent.partition(":")[2] != token:
            return 401, {"WWW-Authenticate": 'Basic realm="git"'}, b""
        return None

    def _backend(self, request):
        server = self.server.git
        path, _, query = self.path.partition("?")
        variables = {
            "GIT_PROJECT_ROOT": str(server.root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", "") if server.protocol else "",
            "REQUEST_METHOD": self.command,
            "PATH_INFO": unquote(path),
            "QUERY_STRING": query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
        }
        command = ["git", "http-backend"]
        done = subprocess.run(command, env=ENVIRONMENT | variables, input=request, capture_output=True)
        head, _, body = done.stdout.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        return int(headers.pop("Status", "200")[:3]), headers, body

    def log_message(self, *arguments):
        pass
