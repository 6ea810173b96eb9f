"""The closed set of things that the model may ask for: search, list a folder, read lines."""

from collections.abc import Sequence
from difflib import get_close_matches

from reviews.agents.answer import Request
from reviews.agents.exact import exact_matches
from reviews.agents.listing import list_folder
from reviews.agents.prompting import one_line, render
from reviews.agents.reading import Reader, place
from reviews.corpus import Corpus
from reviews.evidence.index import Index
from reviews.findings import Excerpt
from reviews.model.tokens import BYTES_PER_TOKEN, count_tokens

SEARCH_TOKENS = 1_100
LIST_TOKENS = 800
READ_NOTE_TOKENS = 20
LONGEST_QUERY = 200
MOST_PLACES = 6
MOST_MATCHES = 18


def serve(requests: Sequence[Request], index: Index, reader: Reader, tokens: int) -> str:
    """The results, within `tokens`. The largest come last, so that they get what the others left."""
    parts = []
    for position, request in enumerate(
        sorted(requests, key=lambda request: _lines_asked(request, index.corpus))
    ):
        handle = {"search": _search, "list": _list, "read": _read}[request.action]
        parts.append(handle(request, index, reader, tokens // (len(requests) - position)))
        tokens -= count_tokens(parts[-1])
    return "\n\n".join(parts)


def describe_search(request: Request) -> str:
    folder = _path(request)
    return f"{_query(request)} ({folder}/)" if folder else _query(request)


def _search(request: Request, index: Index, reader: Reader, tokens: int) -> str:
    query, folder = _query(request), _path(request)
    if folder and not any(_inside(path, folder) for path in index.corpus.paths):
        return _not_there(request, index.corpus)
    tokens = min(tokens, SEARCH_TOKENS)
    matches = exact_matches(
        query, [path for path in index.corpus.paths if _inside(path, folder)], index.corpus
    )
    hits = index.search(query, folder=folder)
    hits = [hit for hit in hits if any(match.lies_in(hit) for match in matches or ())] or hits
    shown = (matches or [])[: min(MOST_MATCHES, tokens // 60)]
    places = [place(hit) for hit in hits[: min(MOST_PLACES, tokens // 60)]]
    summary = render("search", query=query, folder=folder, matches=matches, shown=shown, hits=places)
    reader.take_best(hits, tokens - count_tokens(summary))
    return f"{summary}\n{reader.turn_page()}".strip()


def _list(request: Request, index: Index, reader: Reader, tokens: int) -> str:
    listing = list_folder(index.corpus, _path(request))
    return f"# list {_path(request)}/\n{clip(listing, min(tokens, LIST_TOKENS))}"


def _read(request: Request, index: Index, reader: Reader, tokens: int) -> str:
    path = _path(request)
    if index.corpus.text(path) is None:
        return _not_there(request, index.corpus)
    excerpt = _excerpt_asked(request, index.corpus)
    reader.take(excerpt, tokens - count_tokens(path) - READ_NOTE_TOKENS)
    page, length = reader.turn_page(), reader.whole(path).end
    return render("read", excerpt=excerpt, length=length, page=page, complete=reader.has_seen(excerpt))


def _excerpt_asked(request: Request, corpus: Corpus) -> Excerpt:
    path = _path(request)
    length = len(corpus.lines(path))
    start = max(request.start or 1, 1)
    end = request.end if request.end and request.end >= start else length
    return Excerpt(path=path, start=start, end=min(end, length))


def _lines_asked(request: Request, corpus: Corpus) -> int:
    excerpt = _excerpt_asked(request, corpus)
    return excerpt.end - excerpt.start if request.action == "read" else 0


def _not_there(request: Request, corpus: Corpus) -> str:
    path = _path(request)
    name = path.rpartition("/")[2].lower()
    namesakes = [other for other in corpus.snapshot.files if name in other.lower()][:200]
    similar = get_close_matches(path, namesakes, n=4, cutoff=0)
    exists = any(_inside(other, path) for other in corpus.snapshot.files)
    return render("not_there", action=request.action, path=path, exists=exists, similar=similar)


def clip(text: str, tokens: int) -> str:
    if count_tokens(text) <= tokens:
        return text
    head = text.encode()[: max(int(tokens * BYTES_PER_TOKEN), 0)].decode(errors="ignore")
    return f"{head}\n… the rest is not shown"


def _inside(path: str, folder: str) -> bool:
    return not folder or path == folder or path.startswith(f"{folder}/")


def _query(request: Request) -> str:
    return " ".join((request.query or "").split())[:LONGEST_QUERY]


def _path(request: Request) -> str:
    path = one_line(request.path or "")[:1_000].strip().removeprefix("./").strip("/")
    return "" if path == "." else path
