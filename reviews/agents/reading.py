"""Lines of the entry as the model sees them: numbered, within a budget, and none of them twice."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from reviews.agents.prompting import one_line
from reviews.corpus import Corpus
from reviews.findings import Excerpt
from reviews.model.tokens import count_tokens

LONGEST_LINE = 2_000
HEADER_TOKENS = 45  # with the notes on what is left out
# The best hit may not take all of a budget, but one cut short often loses its deciding line.
LARGEST_SHARE = 0.5
MOST_LANDMARKS = 6
DEFINITION = re.compile(
    r"\s*(?:(?:export|default|async|pub|public|private|static)\s+)*"
    r"(?:def|class|function|func|fn|fun|struct|interface)\s+(?:\([^)]*\)\s*)?([^\W_]\w{0,39})"
)
SECTION = re.compile(r"#{1,3}\s+(\S.{0,39})")


class Reader:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._seen: dict[str, frozenset[int]] = {}
        self._page: dict[str, dict[int, str]] = {}

    def fork(self) -> "Reader":
        other = Reader(self.corpus)
        other._seen = dict(self._seen)
        return other

    @property
    def files(self) -> tuple[str, ...]:
        return tuple(self._seen)

    @property
    def saw_everything(self) -> bool:
        return all(self.has_seen(self.whole(path)) for path in self.corpus.paths)

    def whole(self, path: str) -> Excerpt:
        return Excerpt(path=path, start=1, end=len(self.corpus.lines(path)))

    def has_seen(self, excerpt: Excerpt) -> bool:
        return next(self._unseen(excerpt), None) is None

    def take(self, excerpt: Excerpt, tokens: int) -> int:
        """Put as much of the excerpt on the page as fits, and return what it cost."""
        path = excerpt.path
        spent = 0 if path in self._page else HEADER_TOKENS + count_tokens(path)
        taken = {}
        for number, line in self._unseen(excerpt):
            row = numbered(number, line)
            cost = count_tokens(row) + 1
            if spent + cost > tokens:
                break
            spent += cost
            taken[number] = row
        if not taken:
            return 0
        self._page.setdefault(path, {}).update(taken)
        self._seen[path] = self._seen.get(path, frozenset()).union(taken)
        return spent

    def take_best(self, excerpts: Sequence[Excerpt], tokens: int) -> int:
        """Share a budget among ranked excerpts; what is left over goes to those that were cut."""
        spent = 0
        for most in (int(tokens * LARGEST_SHARE), tokens):
            for excerpt in excerpts:
                left = tokens - spent
                if left > tokens // 10:
                    spent += self.take(excerpt, min(most, left))
        return spent

    def turn_page(self) -> str:
        """Everything taken since the last page, file by file."""
        page, self._page = self._page, {}
        return "\n".join(row for path, rows in page.items() for row in self._file_on_page(path, rows))

    def _unseen(self, excerpt: Excerpt) -> Iterator[tuple[int, str]]:
        seen = self._seen.get(excerpt.path, frozenset())
        lines = self.corpus.lines(excerpt.path)[excerpt.start - 1 : excerpt.end]
        return ((n, line) for n, line in enumerate(lines, excerpt.start) if n not in seen and line.strip())

    def _file_on_page(self, path: str, rows: dict[int, str]) -> Iterable[str]:
        lines = self.corpus.lines(path)
        role = self.corpus.role(path)
        landmark = SECTION if role in ("document", "instructions") else DEFINITION
        yield f"=== {one_line(path)} ({role}, {len(lines)} lines)"
        previous = 0
        for number in [*sorted(rows), len(lines) + 1]:
            if any(line.strip() for line in lines[previous : number - 1]):
                yield self._gap(Excerpt(path=path, start=previous + 1, end=number - 1), landmark)
            if number in rows:
                yield rows[number]
            previous = number

    def _gap(self, gap: Excerpt, landmark: re.Pattern[str]) -> str:
        """Naming what lies in a gap lets the model ask for exactly that."""
        span = f"… lines {gap.start}-{gap.end}"
        if self.has_seen(gap):
            return f"{span} were shown before"
        names = (f"{found[1]}:{n}" for n, line in self._unseen(gap) if (found := landmark.match(line)))
        named = one_line(", ".join(islice(names, MOST_LANDMARKS)))
        return f"{span} left out, with {named}" if named else f"{span} left out"


def numbered(number: int, line: str) -> str:
    text = one_line(line).rstrip()
    return f"{number}|{text[:LONGEST_LINE]}{' …' if len(text) > LONGEST_LINE else ''}"


def place(excerpt: Excerpt) -> str:
    return f"{one_line(excerpt.path)}:{excerpt.start}-{excerpt.end}"
