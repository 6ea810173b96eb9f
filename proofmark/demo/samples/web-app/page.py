"""The one page."""

from html import escape
from pathlib import Path
from string import Template

STATIC = Path(__file__).parent / "static"
PAGE = Template((STATIC / "page.html").read_text(encoding="utf-8"))
EMPTY = '<li class="empty">Nothing here yet. Add the first book above.</li>'


def render_book(book):
    state, action = ("finished", "Mark as unread") if book["finished"] else ("waiting", "Mark as read")
    return f"""
      <li class="{state}">
        <div><h3>{escape(book["title"])}</h3><p>{escape(book["note"])}</p></div>
        <form method="post" action="/toggle">
          <input type="hidden" name="id" value="{book["id"]}">
          <button>{action}</button>
          <button formaction="/remove">Remove</button>
        </form>
      </li>"""


def render_page(books, error="", title="", note=""):
    return PAGE.substitute(
        books="".join(map(render_book, books)) or EMPTY,
        finished=sum(book["finished"] for book in books),
        total=len(books),
        error=f'<p role="alert">{escape(error)}</p>' if error else "",
        title=escape(title),
        note=escape(note),
    )
