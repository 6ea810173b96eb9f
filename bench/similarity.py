"""Similarity across 300 entries cut from real code, with disguised copies and two starters planted in them.

    python -m bench.similarity [FOLDER ...]

The code is Python's own library and the installed packages. Name more folders if that is under 150 MB.
"""

import ast
import itertools
import random
import sys
import sysconfig
import time
import zlib
from collections.abc import Iterator
from pathlib import Path

from entries.snapshot import File, Snapshot
from integrity.similarity.fingerprints import Fingerprints, fingerprint
from integrity.similarity.pairs import find_similar
from reviews.corpus import Corpus

ENTRIES = 300
ENTRY_BYTES = 500_000
MAX_FILE_BYTES = 100_000
SUFFIXES = (".py", ".pyi", ".js", ".ts", ".go", ".java", ".c", ".h", ".pm")
RING_SIZES = (2, 2, 2, 2, 2, 3, 4)

Files = dict[str, str]


def disguise(source: str, seed: int) -> str:
    """Python with every name and string changed, its definitions shuffled, and a new layout."""
    tree = ast.parse(source)
    chance = random.Random(seed)
    for node in ast.walk(tree):
        for field in ("id", "arg", "attr", "name", "value"):
            old = getattr(node, field, None)
            if isinstance(old, str) and old != "self":
                setattr(node, field, f"n{zlib.crc32(ascii(old).encode(), seed):x}")
        if isinstance(node, ast.Module | ast.ClassDef):
            chance.shuffle(node.body)
    return ast.unparse(tree)


def real_files(folders: list[Path]) -> Iterator[tuple[str, str]]:
    seen = set()
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder).as_posix()
            if path.suffix not in SUFFIXES or "site-packages" in name or not path.is_file():
                continue
            text = path.read_text(encoding="utf-8", errors="replace")
            if len(text) <= MAX_FILE_BYTES and text not in seen:
                seen.add(text)
                yield name, text


def cut_entries(folders: list[Path]) -> Iterator[Files]:
    """Only files that Proofmark would read count toward an entry's size."""
    entry: Files = {}
    for name, text in real_files(folders):
        if fingerprint(corpus_of({name: text})).paths:
            entry[name] = text
        if sum(map(len, entry.values())) >= ENTRY_BYTES:
            yield entry
            entry = {}


def corpus_of(files: Files) -> Corpus:
    contents = {path: text.encode() for path, text in sorted(files.items())}
    listing = {path: File(path, len(body), blob=path) for path, body in contents.items()}
    return Corpus(Snapshot(commit="", files=listing, read=lambda file: contents[file.path]))


def copy_of(entry: Files, seed: int) -> Files:
    copy = {}
    for number, text in enumerate(entry.values()):
        try:
            copy[f"copy/module_{number}.py"] = disguise(text, seed)
        except (SyntaxError, ValueError):
            continue  # Python's own tests hold some broken files on purpose
    return copy


def plant_rings(entries: list[Files]) -> set[tuple[int, int]]:
    """Append copies of some Python entries, and return the pairs that must be found."""
    in_python = [key for key, entry in enumerate(entries) if all(path.endswith(".py") for path in entry)]
    planted: set[tuple[int, int]] = set()
    for original, size in zip(random.Random(0).sample(in_python, len(RING_SIZES)), RING_SIZES, strict=True):
        copies = range(len(entries), len(entries) + size - 1)
        entries += [copy_of(entries[original], seed) for seed in copies]
        planted.update(itertools.combinations([original, *copies], 2))
    return planted


def main() -> None:
    folders = [
        Path(name) for name in (sysconfig.get_path("stdlib"), sysconfig.get_path("purelib"), *sys.argv[1:])
    ]
    originals = ENTRIES - sum(size - 1 for size in RING_SIZES)
    supplied, popular, *entries = itertools.islice(cut_entries(folders), originals + 2)
    planted = plant_rings(entries)
    for key, starter in [(0, supplied), (1, supplied), *((key, popular) for key in range(2, 22))]:
        entries[key] = starter | entries[key]
    files = [text for entry in entries for text in entry.values()]
    print(f"{len(entries)} entries, {len(files)} files, {sum(map(len, files)) / 1e6:.0f} MB")

    started = time.process_time()
    stored = [fingerprint(corpus_of(entry)).dump() for entry in entries]
    fingerprinted = time.process_time()
    prints = {key: Fingerprints.load(data) for key, data in enumerate(stored)}
    pairs = find_similar(prints, [fingerprint(corpus_of(supplied))])
    print(f"read, fingerprint and store: {fingerprinted - started:.1f} s of CPU")
    print(f"load and compare: {time.process_time() - fingerprinted:.1f} s of CPU")
    print(f"stored: {sum(map(len, stored)) / len(stored) / 1e3:.0f} kB an entry")

    shares = [pair.share for pair in pairs if (pair.first, pair.second) in planted]
    print(f"planted pairs found: {len(shares)} of {len(planted)}, lowest share {min(shares, default=0):.0%}")
    for first, second in sorted(planted - {(pair.first, pair.second) for pair in pairs}):
        print(f"  missed: {next(iter(entries[first]))} and {next(iter(entries[second]))}")
    print(f"other pairs flagged: {len(pairs) - len(shares)} (real code holds copies too)")
    for pair in pairs:
        if (pair.first, pair.second) not in planted:
            print(f"  {pair.share:.0%} {pair.passages[0].first.path} {pair.passages[0].second.path}")


if __name__ == "__main__":
    main()
