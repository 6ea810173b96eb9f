"""An upgrade's change table (改造对照表), against the diff from its base branch."""

import re
from collections.abc import Iterator, Sequence

from entries.snapshot import Diff
from reviews.facts import names
from reviews.facts.citing import Found, distinct, list_fact, share, sources_of
from reviews.facts.log_records import EXAMPLE, FIELDS
from reviews.facts.outline import Line, Passage, Table
from reviews.facts.paths import Tree, paths_in
from reviews.facts.shelf import Shelf
from standards.facts import Fact
from values.messages import say

MOST_PATHS = 2000
UNCHANGED = re.compile(
    r"(?:^|[|:(])\s*(?:未改动?|未修改|无改动|无变化|不变|保持不变|保留|unchanged|no changes?)\s*(?:$|[|)])",
    re.I,
)
UNCHANGED_TITLE = re.compile(r"未改|未修改|不变|unchanged|not changed|untouched", re.I)
PROPER_TITLE = re.compile(r"对照表|table", re.I)
BEFORE_AND_AFTER = re.compile(r"(?:改造|升级)[前后]")
MAYBE_NAME = re.compile(r"(?:^|/)(?:changes|upgrade|改造|升级)[^/]*$")


def change_table_facts(shelf: Shelf) -> dict[str, Fact]:
    named = shelf.named(names.CHANGE_TABLE)
    sections = shelf.titled(names.CHANGE_TABLE_TITLE)
    # A plan or a changelog may list changed files too, so the track's own title wins where it is used.
    proper = [one for one in sections if one.heading and PROPER_TITLE.search(one.heading.text)]
    passages = shelf.outlines(named) + proper or sections
    listed = distinct(path for passage in passages for path in _listed(passage))
    listed = (listed or distinct(_in_untitled_tables(shelf)))[:MOST_PATHS]
    if not listed:
        starts = tuple(source for passage in passages[:3] for source in passage.cite_start())
        doubt = shelf.doubt(named) or Fact.unknown(say("No change table that names files was found."), starts)
        return dict.fromkeys(("diff.table_paths", "diff.table_missing", "diff.table_share"), doubt)
    diff = shelf.corpus.snapshot.diff
    if diff is None:
        reason = shelf.corpus.snapshot.no_diff_reason or say("There is no diff from a base branch to check.")
        checked = dict.fromkeys(("diff.table_missing", "diff.table_share"), Fact.unknown(reason))
    else:
        checked = _against(diff, listed)
    return {"diff.table_paths": list_fact(listed), **checked}


def _against(diff: Diff, listed: Sequence[Found]) -> dict[str, Fact]:
    changed = Tree(path for change in diff.changes for path in (change.path, change.old_path) if path)
    missing = [path for path in listed if not _is_in(changed, path.name)]
    count = len(listed) - len(missing)
    reason = say(
        "%(found)s of the change table's %(total)s paths are in the diff.", found=count, total=len(listed)
    )
    return {
        "diff.table_missing": list_fact(missing),
        "diff.table_share": Fact(
            value=share(count, len(listed)), reason=reason, sources=sources_of(missing or listed)
        ),
    }


def _is_in(changed: Tree, path: str) -> bool:
    """A table may also begin its paths with the repository's own name."""
    inner = path.partition("/")[2]
    return bool(changed.find(path) or ("/" in inner and changed.find(inner)))


def _listed(whole: Passage) -> list[Found]:
    """Paths in tables; in list items only if there are none, since notes under a table name other files."""
    passage = whole.without(UNCHANGED_TITLE)
    in_tables = [path for table in passage.tables() for path in _in_table(passage, table)]
    items = [line for line in passage.lines if line.is_item or line.kind == "heading"]
    return in_tables or [path for line in items for path in _on_line(passage, line, line.text)]


def _in_table(passage: Passage, table: Table) -> Iterator[Found]:
    columns = {index for index, title in enumerate(table.header.cells) if FIELDS["files"].search(title)}
    for row in table.rows:
        cells = [text for index, text in enumerate(row.cells) if index in columns or not columns]
        yield from _on_line(passage, row, " ".join(cells))


def _on_line(passage: Passage, line: Line, text: str) -> list[Found]:
    if UNCHANGED.search(line.text) or EXAMPLE.search(line.text):
        return []
    return [Found(path, passage.cite(line)) for path in paths_in(text)]


def _in_untitled_tables(shelf: Shelf) -> Iterator[Found]:
    """A table with a column of files is one too, in a file about the upgrade or with 改造前 in its header."""
    about_the_upgrade = shelf.named(MAYBE_NAME)
    others = [path for path in shelf.markdown if BEFORE_AND_AFTER.search(shelf.corpus.text(path) or "")]
    for document in shelf.outlines(dict.fromkeys(about_the_upgrade[:5] + others[:5])):
        for table in document.tables():
            fits = document.path in about_the_upgrade or BEFORE_AND_AFTER.search(table.header.text)
            if fits and table.column(FIELDS["files"]) is not None:
                yield from _in_table(document, table)
