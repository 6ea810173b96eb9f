"""What the documents say is in the source, looked up in the source and never in another document."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reviews.facts import names
from reviews.facts.citing import Found, cite_file, distinct, list_fact, share, sources_of
from reviews.facts.log_records import Record
from reviews.facts.mentions import COMPOUND, Mention, mentions_in
from reviews.facts.outline import Passage
from reviews.facts.paths import CODE_ENDINGS, Tree
from reviews.facts.scanning import Hit, scan
from reviews.facts.shelf import Shelf, name_words
from reviews.facts.substance import is_filler, is_real_source
from reviews.languages import extension_of
from standards.facts import Fact
from values.messages import say

MOST_MENTIONS = 1000
MOST_RECORDS = 100
MOST_LOOKS = 300  # at the occurrences of one name, in search of its definition

HISTORY = re.compile(
    r"change|history|release|contribut|conduct|licen|plan|todo|roadmap|\d{4}-\d\d|日志|记录|计划|对照", re.I
)
BUILT = re.compile(r"(?:^|/)(?:dist|out|build|target|node_modules|coverage|output|tmp|logs?|\.?venv|\.git)/")
DEFINITION = re.compile(
    r"\b(?:def|function\*?|func|fn|fun|sub|class|struct|interface|const|let|var|val|defun)!?\s+"
    r"(?:\([^)]*\)\s*|[\w<>]+[.:])?\0(?!\s*=\s*require\b)"
    r"|\0['\"]?\s*[:=]\s*(?:async\b|function\b|lambda\b|\([^)]*\)[^=]*=>|\w+\s*=>)"
    r"|^(?!\s*(?:if|for|while|switch|return|await|else|new)\b)[\w\s<>\[\],*&?:]*\0\s*(?:<[^>]*>)?"
    r"\((?:[^()]|\([^()]*\))*\)[^;=()]*\{"
    r"|^\s*(?:public|private|protected|static|async)\b[^=(.]*\0\s*\("
)


class Checked(NamedTuple):
    found: list[Found]  # each cites the source
    missing: list[Found]  # each cites the document


def claim_facts(shelf: Shelf, log: Sequence[Record]) -> dict[str, Fact]:
    mentions = _mentions(shelf)
    paths = _check_paths(shelf, [mention for mention in mentions if mention.kind == "path"])
    functions = _check_functions(shelf, [mention for mention in mentions if mention.kind == "function"])
    found, missing = distinct(functions.found + paths.found), distinct(functions.missing + paths.missing)
    in_source = _in_real_source(shelf, found)
    anchors = distinct(in_source + _in_real_source(shelf, _logged_files(shelf, log)))
    facts = {
        "claims.found": list_fact(distinct(in_source + found)),
        "claims.missing": list_fact(missing),
        "claims.in_source": Fact(value=len(anchors), sources=sources_of(anchors)),
        "claims.found_share": _found_share(found, missing),
    }
    if missing and shelf.unread_source:
        reason = say("Some claims were not found, but %(path)s was not read.", path=shelf.unread_source[0])
        doubt = Fact.unknown(reason, sources_of(missing))
        facts |= {"claims.missing": doubt, "claims.found_share": doubt}
    return facts


def _in_real_source(shelf: Shelf, claims: Sequence[Found]) -> list[Found]:
    exact = [claim for claim in claims if not claim.name.endswith("/")]  # anyone can name `src/`
    return [claim for claim in exact if is_real_source(shelf, claim.source.path)]


def _logged_files(shelf: Shelf, log: Sequence[Record]) -> list[Found]:
    """A log may name files that have since gone, so it can only confirm."""
    named = [name for record in log[:MOST_RECORDS] if not is_filler(record.text) for name in record.files]
    files = [name for name in dict.fromkeys(named) if "*" not in name and not name.endswith("/")]
    return [Found(path, cite_file(shelf.corpus, path)) for path in map(shelf.tree.find, files) if path]


def _found_share(found: Sequence[Found], missing: Sequence[Found]) -> Fact:
    total = len(found) + len(missing)
    if not total:
        return Fact.not_applicable(say("The documents name no path or function."))
    reason = say("%(found)s of the %(total)s paths and functions named exist.", found=len(found), total=total)
    return Fact(value=share(len(found), total), reason=reason, sources=sources_of(missing or found))


def _mentions(shelf: Shelf) -> list[Mention]:
    """One mention of each name, a firm one where there is any."""
    chosen: dict[tuple[str, str], Mention] = {}
    for document in _describing_documents(shelf):
        for mention in mentions_in(document):
            earlier = chosen.get((mention.kind, mention.name))
            if earlier is None or (mention.firm and not earlier.firm):
                chosen[mention.kind, mention.name] = mention
            if len(chosen) == MOST_MENTIONS:
                return list(chosen.values())
    return list(chosen.values())


def _describing_documents(shelf: Shelf) -> Iterator[Passage]:
    """Documents about the entry as it is now: not logs, plans, filler or the depths of a user's manual."""
    expected = (names.DESIGN, names.OVERVIEW, names.EFFICIENCY_REPORT, names.README)
    markdown, logs = set(shelf.markdown), set(shelf.named(names.AI_LOG))
    paths = [path for name in expected for path in shelf.named(name) if path in markdown][:20]
    paths += [path for path in shelf.markdown if path.rpartition("/")[0].lower() in ("", "doc", "docs")][:20]
    for path in dict.fromkeys(paths):
        if path not in logs and not HISTORY.search(path) and not is_filler(shelf.corpus.text(path) or ""):
            yield shelf.outline(path).without(names.AI_LOG_TITLE).without(names.CHANGE_TABLE_TITLE)


def _check_paths(shelf: Shelf, mentions: Sequence[Mention]) -> Checked:
    corpus, tree = shelf.corpus, shelf.tree
    found, absent = [], []
    for mention in mentions:
        if path := tree.find(mention.name):
            found.append(Found(mention.name if mention.name.endswith("/") else path, cite_file(corpus, path)))
        elif mention.firm and _should_be_committed(tree, mention):
            absent.append(mention)
    # A path that the program itself spells out is one that it reads or writes when it runs.
    file_names = [_last_part(mention.name) for mention in absent]
    programs = shelf.by_role["source"] + [path for path in shelf.own if path.endswith(".gitignore")]
    spelt = {hit.word for hit in scan(corpus, programs, file_names) if not hit.in_comment}
    missing = [_as_claimed(mention) for mention in absent if _last_part(mention.name) not in spelt]
    return Checked(found, missing)


def _last_part(path: str) -> str:
    return path.rstrip("/").rpartition("/")[2]


def _should_be_committed(tree: Tree, mention: Mention) -> bool:
    path = mention.name
    if BUILT.search(path) or path.endswith("/"):
        return False
    top, slash, _ = path.partition("/")
    in_known_folder = bool(slash) and tree.find(f"{top}/") is not None
    is_code = extension_of(path) in CODE_ENDINGS or path.lower().endswith("/skill.md")
    if _is_about_the_design(mention):
        return is_code or (in_known_folder and not top.startswith("."))
    return is_code and (in_known_folder or top == "src")


def _is_about_the_design(mention: Mention) -> bool:
    """A README or a manual also speaks of its reader's files; the track's own documents do not."""
    return bool(names.SELF_DESCRIPTION.search(name_words(mention.document.path)))


def _check_functions(shelf: Shelf, mentions: Sequence[Mention]) -> Checked:
    """A name that the source defines is found. One that it only uses is a library's, and no claim."""
    parts = {mention.name: re.split(r"\.|::|#", mention.name) for mention in mentions}
    defined, used = _look_up(shelf, {word for words in parts.values() for word in (words[0], words[-1])})
    found, missing = [], []
    for mention in mentions:
        owner, name = parts[mention.name][0], parts[mention.name][-1]
        of_a_library = owner != name and owner not in defined and not shelf.tree.has_module(owner)
        invented_class = owner not in used and owner[0].isupper() and COMPOUND.search(owner)
        if of_a_library and not invented_class:
            continue
        if name in defined:
            found.append(Found(f"{name}()", defined[name].cite()))
        elif name not in used and mention.firm and COMPOUND.search(name):
            missing.append(_as_claimed(mention._replace(name=f"{mention.name}()")))
    return Checked(found, missing)


def _look_up(shelf: Shelf, words: set[str]) -> tuple[dict[str, Hit], set[str]]:
    defined: dict[str, Hit] = {}
    looks = dict.fromkeys(words, 0)
    for role in ("source", "test", "config"):
        for hit in scan(shelf.corpus, shelf.by_role[role], words - defined.keys()):
            is_settled = hit.word in defined or looks[hit.word] >= MOST_LOOKS
            if is_settled or not hit.is_whole_word or hit.in_comment:
                continue
            looks[hit.word] += 1
            if DEFINITION.search(hit.line.replace(hit.word, "\0")):
                defined[hit.word] = hit
    return defined, {word for word, count in looks.items() if count}


def _as_claimed(mention: Mention) -> Found:
    return Found(mention.name, mention.document.cite(mention.line))
