"""The AI log: how many records it has, and whether the files that they name are real."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from reviews.facts import names
from reviews.facts.citing import Found, cite_files, distinct, list_fact, share, sources_of
from reviews.facts.log_records import Reading, Record, read_log
from reviews.facts.outline import Passage
from reviews.facts.shelf import Shelf
from reviews.facts.substance import is_real_source
from standards.facts import Fact
from values.messages import say

ENOUGH_RECORDS = 3  # below this a count is given only if no other line could be a record
MOST_FILES = 500
STEP_COLUMN = re.compile(r"范式步骤|[Pp]aradigm [Ss]tep")
REFERS_ELSEWHERE = re.compile(r"\.md\b|详见|参见|\bsee\b", re.I)


class Log(NamedTuple):
    records: Sequence[Record]
    size: Fact  # the number of records, where it is certain


def find_log(shelf: Shelf) -> Log:
    """A file named as a log comes first, then a section so titled, then files that might be one."""
    named, maybe = shelf.named(names.AI_LOG), shelf.named(names.MAYBE_AI_LOG)
    maybe = [path for path in maybe if shelf.corpus.role(path) == "document" or shelf.is_unread(path)]
    reading = _read_all(shelf.outlines(named))
    if not reading.records:
        elsewhere = [*_sections(shelf, named), *shelf.outlines(maybe)]
        others = _read_all(elsewhere)
        reading = Reading(others.records or _unnamed_records(shelf), reading.doubtful + others.doubtful)
    return Log(reading.records, _count(shelf, reading, named + maybe))


def ai_log_facts(shelf: Shelf, log: Log) -> dict[str, Fact]:
    details = ("ai_log.steps", "ai_log.files_missing", "ai_log.files_share", "ai_log.traced_records")
    if log.size.value is None:
        return dict.fromkeys(("ai_log.records", *details), log.size)
    steps = [Found(record.step, record.source) for record in log.records if record.step]
    return {"ai_log.records": log.size, "ai_log.steps": list_fact(steps), **_file_facts(shelf, log.records)}


def _sections(shelf: Shelf, named: Sequence[str]) -> list[Passage]:
    """A README's few lines that point to the log are not the log."""
    sections = [section for section in shelf.titled(names.AI_LOG_TITLE) if section.path not in named]
    return [one for one in sections if len(one.lines) > 2 or not REFERS_ELSEWHERE.search(one.text)]


def _unnamed_records(shelf: Shelf) -> list[Record]:
    """Dated records with the track's own column are a log, whatever their file is called."""
    paths = [path for path in shelf.markdown if STEP_COLUMN.search(shelf.corpus.text(path) or "")]
    records = _read_all(shelf.outlines(paths[:10])).records
    return [record for record in records if record.step and "date" in record.fields]


def _read_all(logs: Sequence[Passage]) -> Reading:
    """A record that is repeated in a second file counts once."""
    records: list[Record] = []
    doubtful = []
    for log in logs:
        reading, earlier = read_log(log), {record.text for record in records}
        records += [record for record in reading.records if record.text not in earlier]
        doubtful += reading.doubtful
    return Reading(records, doubtful)


def _count(shelf: Shelf, reading: Reading, paths: Sequence[str]) -> Fact:
    records, doubtful = reading
    if len(records) < ENOUGH_RECORDS:
        if doubt := shelf.doubt(paths):
            return doubt
        if doubtful and (not records or len(records) + len(doubtful) >= ENOUGH_RECORDS):
            reason = say(
                "The records in %(path)s could not be told apart. Give each a table row or a dated heading.",
                path=doubtful[0].path,
            )
            return Fact.unknown(reason, tuple(doubtful[:10]))
    if records:
        reason = say(
            "Records read from %(path)s: %(count)s.", path=records[0].source.path, count=len(records)
        )
        return Fact(
            value=len(records), reason=reason, sources=sources_of(Found("", r.source) for r in records)
        )
    if paths:
        reason = say("%(path)s has no filled-in record.", path=paths[0])
        return Fact(value=0, reason=reason, sources=cite_files(shelf.corpus, paths))
    return Fact(value=0, reason=say("No AI log was found, as a file or as a section of another document."))


def _file_facts(shelf: Shelf, records: Sequence[Record]) -> dict[str, Fact]:
    files = [record.files for record in records]
    named = distinct(
        Found(path, one.source) for one, paths in zip(records, files, strict=True) for path in paths
    )
    located = {file.name: shelf.tree.find(file.name) for file in named[:MOST_FILES]}
    real = {name for name, path in located.items() if path and is_real_source(shelf, path)}
    traced = [Found("", one.source) for one, paths in zip(records, files, strict=True) if real & set(paths)]
    missing = [file for file in named[:MOST_FILES] if not located[file.name]]
    facts = {
        "ai_log.traced_records": Fact(value=len(traced), sources=sources_of(traced)),
        "ai_log.files_missing": list_fact(missing),
        "ai_log.files_share": Fact.not_applicable(say("No record of the AI log names a file.")),
    }
    if missing and (doubt := shelf.doubt([])):
        return facts | {"ai_log.files_missing": doubt, "ai_log.files_share": doubt}
    if located:
        count, total = len(located) - len(missing), len(located)
        reason = say("%(found)s of the %(total)s files in the AI log exist.", found=count, total=total)
        sources = sources_of(missing or named)
        facts["ai_log.files_share"] = Fact(value=share(count, total), reason=reason, sources=sources)
    return facts
