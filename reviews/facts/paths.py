"""File paths as people write them in prose, and whether they name something real."""

import re
from collections import defaultdict
from collections.abc import Iterable
from fnmatch import fnmatchcase

from reviews.languages import LANGUAGES, extension_of

# One letter after a dot is more often an abbreviation, and a page is as often output as source.
CODE_ENDINGS = frozenset({ending for ending in LANGUAGES if len(ending) > 1} - {"html"} | {"c", "h", "mdc"})
OTHER_ENDING = re.compile(
    "md|mdx|rst|txt|json|jsonc|jsonl|yaml|yml|toml|xml|ini|cfg|csv|gradle|properties|lock|mod"
    "|html|png|jpg|jpeg|gif|svg|pdf|docx|xlsx"
)
BARE_NAMES = ("dockerfile", "makefile", "license", ".gitignore", ".cursorrules", ".vscodeignore")
PRODUCT = re.compile(
    r"(?:node|vue|next|nuxt|react|express|nest|three|d3|chart|day|highlight|marked)\.js", re.I
)

NOT_A_PATH = re.compile(r"(?:://|www\.)[!-'*-_a-{}~]*|</?(?:br|code) ?/?>")
TOKEN = re.compile(r"[\w.@~$%*/\\{}<>+-]+")
VARIABLE = re.compile(r"[{}<>$%]")
ALTERNATIVE = re.compile(r"(\w\.(?:[jt]sx?|py|md|json))/(?=\w+\.)")  # a.ts/b.ts
# Chinese has no spaces: 修改src/a.ts和src/b.ts names two files.
AFTER_ENDING = re.compile(r"(\.[A-Za-z][A-Za-z0-9]{0,5})(?=[一-鿿])")
BEFORE_PATH = re.compile(r"^[一-鿿]+(?=\.?[A-Za-z_][A-Za-z0-9_-]*[/.\\])")


def paths_in(text: str) -> list[str]:
    """Files (`src/a.ts`) and folders (`src/lib/`) that the text names, with forward slashes."""
    text = NOT_A_PATH.sub(" ", text).replace("\\_", "_")
    text = ALTERNATIVE.sub(r"\1 ", text)
    paths = []
    for token in TOKEN.findall(text):
        if "." in token or "/" in token or token.lower() in BARE_NAMES:
            paths += [path for path in map(_tidy, _split(token)) if _is_path(path)]
    return list(dict.fromkeys(paths))


def _split(token: str) -> list[str]:
    if token.isascii():
        return [token]
    parts = AFTER_ENDING.sub(r"\1 ", token[:300]).split()
    return [BEFORE_PATH.sub("", part) for part in parts]


def _tidy(token: str) -> str:
    return token.replace("\\", "/").lstrip("+>").rstrip(".").removeprefix("./")


def _is_path(token: str) -> bool:
    if VARIABLE.search(token):
        return False
    if token.endswith(("/", "/*", "/**")):
        return token[0] != "/" and token.isascii() and len(token.rstrip("/*")) > 1
    name = token.rpartition("/")[2]
    if name.lower() in BARE_NAMES:
        return True
    ending = extension_of(name)
    return bool(ending in CODE_ENDINGS or OTHER_ENDING.fullmatch(ending)) and not PRODUCT.fullmatch(token)


class Tree:
    """Looks up paths that may be shortened from the left, in any letter case."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._files = list(paths)
        self._by_name: dict[str, list[str]] = defaultdict(list)
        self._by_folder: dict[str, list[str]] = defaultdict(list)
        for path in self._files:
            *folders, name = path.lower().split("/")
            self._by_name[name].append(path)
            for folder in folders:
                self._by_folder[folder].append(path)

    def find(self, written: str) -> str | None:
        """The file of that name, or the first file in that folder or under that wildcard."""
        wanted = "/" + written.lower().lstrip("/").replace("../", "")
        if "*" in wanted or wanted.endswith("/"):
            folder = wanted.partition("*")[0].split("/")[-2]
            pattern = f"*{wanted}*" if wanted.endswith("/") else f"*{wanted}"
            inside = self._by_folder.get(folder, []) if folder else self._files
            return next((path for path in inside if fnmatchcase(f"/{path.lower()}", pattern)), None)
        namesakes = self._by_name.get(wanted.rpartition("/")[2], [])
        return next((path for path in namesakes if f"/{path.lower()}".endswith(wanted)), None)

    def has_module(self, name: str) -> bool:
        return any(f"{name.lower()}.{ending}" in self._by_name for ending in CODE_ENDINGS)
