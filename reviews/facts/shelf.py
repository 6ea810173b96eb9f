"""Finds an entry's documents by name or by heading, and knows which of its files were not read."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property

from reviews.corpus import Corpus
from reviews.facts.citing import cite_files
from reviews.facts.outline import Passage, read_outline
from reviews.facts.paths import Tree
from reviews.languages import LANGUAGES, extension_of
from standards.document_templates import FOLDER
from standards.facts import Fact
from values.messages import say

MOST_DOCUMENTS = 60  # of one name or heading; the shallowest come first

MARKDOWN = (".md", ".markdown", ".mdx")
TEXT = (*MARKDOWN, ".txt", ".rst", ".adoc", ".csv", ".tsv", ".log", ".json", ".jsonl", ".yaml", ".yml")
OPAQUE = (".doc", ".docx", ".xls", ".xlsx", ".ppt", ".pptx", ".pdf", ".odt", ".ods", ".rtf", ".wps", ".et")
PICTURES_AND_PAGES = (".png", ".jpg", ".jpeg", ".html", ".htm", ".zip")
NOT_ITS_OWN = re.compile(
    r"(?:^|[/_.-])(?:templates?|examples?|samples?|fixtures?|testdata)(?:$|[/_.-])|模板|示例"
)
TITLE_LINE = re.compile(r"\n(?:[#＃]|\*\*|[一二三四五六七八九十]、)[^\n]{1,120}")
SEPARATORS = re.compile(r"[\s_.·-]+")


def name_words(path: str) -> str:
    """`docs/_AI_Usage-Log.md` is `docs/ai usage log`: the form that patterns of names are matched to."""
    folder, slash, name = unicodedata.normalize("NFKC", path).casefold().rpartition("/")
    stem = name.rpartition(".")[0] or name
    return SEPARATORS.sub(" ", folder) + slash + SEPARATORS.sub(" ", stem).strip()


def by_depth(paths: Iterable[str]) -> list[str]:
    return sorted(paths, key=lambda path: (path.count("/"), len(path), path))


@cache
def _template_lines() -> frozenset[str]:
    templates = FOLDER.rglob("*.md")
    return frozenset(line.strip() for file in templates for line in file.read_text("utf-8").split("\n"))


class Shelf:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._outlines: dict[str, Passage] = {}

    @cached_property
    def by_role(self) -> dict[str, list[str]]:
        """The readable files."""
        paths: dict[str, list[str]] = defaultdict(list)
        for path in self.corpus.paths:
            paths[self.corpus.role(path)].append(path)
        return paths

    @cached_property
    def own(self) -> list[str]:
        """The entry's own files, readable or not, shallowest first."""
        borrowed = ("vendored", "generated")
        return by_depth(path for path in self.corpus.snapshot.files if self.corpus.role(path) not in borrowed)

    @cached_property
    def tree(self) -> Tree:
        return Tree(by_depth(self.corpus.snapshot.files))

    @cached_property
    def submodules(self) -> list[str]:
        """Those that may hold the entry's own work."""
        return [path for path in self.own if self.corpus.snapshot.files[path].kind == "submodule"]

    @cached_property
    def unread_source(self) -> list[str]:
        """Where source may be that nobody has seen. A bundle counts if there is no other code."""
        files, roles = (
            self.corpus.snapshot.files,
            ("source",) if self.by_role["source"] else ("source", "generated"),
        )
        unread = [path for path in files if self.corpus.why_not_read(path) and files[path].kind != "symlink"]
        code = [
            path for path in unread if extension_of(path) in LANGUAGES and self.corpus.role(path) in roles
        ]
        return self.submodules + code

    @cached_property
    def _names(self) -> dict[str, str]:
        endings = (*TEXT, *OPAQUE, *PICTURES_AND_PAGES)
        documents = [p for p in self.own if p.lower().endswith(endings) or "." not in p.rpartition("/")[2]]
        return {path: name_words(path) for path in documents}

    @cached_property
    def markdown(self) -> list[str]:
        """The entry's own readable Markdown: neither instructions nor templates that it hands out."""
        paths = [path for path in self._names if path.lower().endswith(MARKDOWN)]
        paths = [path for path in paths if self.corpus.role(path) not in ("instructions", "test")]
        return [path for path in paths if self.is_written(path) and not NOT_ITS_OWN.search(path.lower())]

    @cached_property
    def _titles(self) -> dict[str, str]:
        titles = {path: TITLE_LINE.findall(f"\n{self.corpus.text(path)}") for path in self.markdown}
        return {path: unicodedata.normalize("NFKC", "".join(lines)) for path, lines in titles.items()}

    def named(self, name: re.Pattern[str]) -> list[str]:
        """Documents whose `name_words` match, readable or not. Templates count only if there is no other."""
        paths = [path for path, words in self._names.items() if name.search(words)]
        return ([path for path in paths if not NOT_ITS_OWN.search(path.lower())] or paths)[:MOST_DOCUMENTS]

    def titled(self, title: re.Pattern[str]) -> list[Passage]:
        """Sections of any document whose heading matches."""
        paths = [path for path, titles in self._titles.items() if title.search(titles)]
        return [section for path in paths[:MOST_DOCUMENTS] for section in self.outline(path).sections(title)]

    def is_unread(self, path: str) -> bool:
        file = self.corpus.snapshot.files[path]
        if not file.size:
            return file.kind == "absent"
        return path.lower().endswith(OPAQUE) or self.corpus.why_not_read(path) is not None

    def is_written(self, path: str) -> bool:
        """Whether the file is readable, and neither blank nor one of our templates left as it came."""
        text = self.corpus.text(path) or ""
        if "〔填写" in text:
            return any(line.strip() not in _template_lines() for line in text.split("\n"))
        return bool(text.strip("\ufeff \t\r\n\u3000\xa0"))

    def outline(self, path: str) -> Passage:
        if path not in self._outlines:
            self._outlines[path] = read_outline(path, self.corpus.text(path) or "")
        return self._outlines[path]

    def outlines(self, paths: Iterable[str]) -> list[Passage]:
        return [self.outline(path) for path in paths if self.is_written(path) and not self.is_unread(path)]

    def doubt(self, paths: Iterable[str]) -> Fact | None:
        """An unknown fact if what is sought may be in one of these files, unread, or in a submodule."""
        unread = [path for path in paths if self.is_unread(path)] or self.submodules
        if not unread:
            return None
        reason = say("%(path)s was not read, and may hold this.", path=unread[0])
        return Fact.unknown(reason, cite_files(self.corpus, unread))
