"""How much source an entry has, in which languages, and how many files of tests."""

from collections import Counter

from reviews.facts.citing import cite_files
from reviews.facts.shelf import Shelf
from standards.facts import Fact
from values.messages import say


def size_facts(shelf: Shelf) -> dict[str, Fact]:
    corpus = shelf.corpus
    languages = {path: corpus.language(path) for path in shelf.by_role["source"]}
    languages |= dict.fromkeys(shelf.by_role["instructions"], "Markdown")
    lines = {path: _count_lines(corpus.text(path) or "") for path, language in languages.items() if language}
    by_language: Counter[str | None] = Counter()
    for path, count in lines.items():
        by_language[languages[path]] += count
    largest = cite_files(corpus, sorted(lines, key=lambda path: -lines[path])[:5])
    tests = [path for path in shelf.by_role["test"] if corpus.language(path) and shelf.is_written(path)]
    tests += [path for path in lines if path.endswith(".rs") and "#[test]" in (corpus.text(path) or "")]
    facts = {
        "size.source_files": Fact(value=len(lines), sources=largest),
        "size.source_lines": Fact(value=by_language.total(), sources=largest),
        "size.languages": Fact(
            value=tuple(f"{name}: {count}" for name, count in by_language.most_common()), sources=largest
        ),
        "tests.files": Fact(value=len(tests), sources=cite_files(corpus, tests[:10])),
    }
    if shelf.unread_source:
        reason = say("%(path)s was not read, and is not counted.", path=shelf.unread_source[0])
        return {
            name: fact.model_copy(update={"reason": reason}) if fact.value else Fact.unknown(reason)
            for name, fact in facts.items()
        }
    return facts


def _count_lines(text: str) -> int:
    return text.count("\n") + (bool(text) and not text.endswith("\n"))
