"""A sample entry: a list of notes. /stale saves a note and answers 200, but never shows it."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

NOTES = []
PAGE = """<!doctype html><title>Notes</title><h1>Notes</h1>
<form><label>Note <input name="note"></label><button>Add</button></form>
<ul></ul> <a href="/about">About</a>
<script>
const show = async () => {
  const notes = await (await fetch("/notes")).json();
  const rows = notes.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
  document.querySelector("ul").replaceChildren(...rows);
};
document.forms[0].onsubmit = async (event) => {
  event.preventDefault();
  await fetch("/notes", { method: "POST", body: document.forms[0].note.value });
  if (location.pathname !== "/stale") show();
};
show();
</script>"""
PAGES = {
    "/": PAGE,
    "/stale": PAGE,
    "/about": "<h1>About</h1><p hidden>Unseen</p><p style='opacity: 0'>Unseen</p>",
    "/cdn": "<h1>Loading</h1><script src='https://cdn.invalid/app.js'></script>",
    "/form": """<label>Email <input type="email"></label>
        <label>Password <input type="password" id="secret"></label>
        <select aria-label="Size"><option>Small<option>Large</select>
        <label><input type="checkbox"> Agree</label>
        <button onclick="out.innerText = 'Got ' + secret.value">Send</button>
        <p id="out"></p>""",
    "/long": "".join(f"<p><button>Row {number}</button></p>" for number in range(300)),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0]
        self.reply(json.dumps(NOTES) if path == "/notes" else PAGES.get(path, ""))

    def do_POST(self):
        NOTES.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.reply("")

    def reply(self, text):
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(text.encode())


if __name__ == "__main__":
    ThreadingHTTPServer(("127.0.0.1", 8000), Handler).serve_forever()
