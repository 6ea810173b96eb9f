"""A map of an entry's files, for the model."""

from collections import deque
from dataclasses import dataclass, field

from reviews.corpus import Corpus

_FILES_AT_FIRST = 12


@dataclass
class _Folder:
    path: str  # with a closing slash; empty for the root
    count: int = 0
    files: list[str] = field(default_factory=list)
    folders: dict[str, "_Folder"] = field(default_factory=dict)


def map_tree(corpus: Corpus, budget_chars: int) -> str:
    """One line a folder. Every top folder is named, and shallow folders are opened before deep ones."""
    root = _grow_tree(corpus)
    lines = {"": _describe(root, _FILES_AT_FIRST)}
    left = budget_chars - len(lines[""])
    if left < 0:
        return lines[""][: max(0, budget_chars - 1)] + "…"
    opened = [root]
    waiting = deque(root.folders.values())
    while waiting:
        folder = waiting.popleft()
        line = _describe(folder, _FILES_AT_FIRST)
        if len(line) < left:
            lines[folder.path] = line
            left -= len(line) + 1
            opened.append(folder)
            waiting += folder.folders.values()
    for folder in opened:
        line = _describe(folder, len(folder.files))
        extra = len(line) - len(lines[folder.path])
        if extra <= left:
            lines[folder.path] = line
            left -= extra
    return "\n".join(lines[path] for path in sorted(lines))


def as_prefix(folder: str) -> str:
    """`src`, `./src/` and `/src` all give `src/`; the root gives nothing."""
    return "".join(f"{name}/" for name in folder.strip().split("/") if name not in ("", "."))


def _grow_tree(corpus: Corpus) -> _Folder:
    """Files that are not read are shown too, for a demo video counts. A foreign folder is one name."""
    root = _Folder("")
    for path in (*corpus.paths, *(unread.path for unread in corpus.not_read)):
        *parents, name = path.removesuffix("/").split("/")
        folder = root
        for parent in parents:
            if parent not in folder.folders:
                folder.folders[parent] = _Folder(f"{folder.path}{parent}/")
            folder = folder.folders[parent]
            folder.count += 1
        if path.endswith("/"):
            folder.files.insert(0, f"{name}/(not read)")
        else:
            folder.files.append(name)
    return root


def _describe(folder: _Folder, most_files: int) -> str:
    names = [f"{name}/({child.count})" for name, child in folder.folders.items()]
    names += folder.files[:most_files]
    if len(folder.files) > most_files:
        names.append(f"+{len(folder.files) - most_files} more")
    return f"{folder.path or './'}: {', '.join(names)}"
