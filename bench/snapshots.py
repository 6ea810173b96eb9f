"""Time opening a source, reading every file, storing it and reading one file back.

    python -m bench.snapshots SOURCE [SOURCE ...]

Each source is timed in a fresh process, imports included. CPU time counts git's too.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def timed(label: str) -> Iterator[None]:
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    yield
    wall, cpu = time.perf_counter() - wall, sum(os.times()[:4]) - cpu
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"  {label:32} {wall:6.3f} s  {cpu:5.2f} s CPU  {peak:4.0f} MiB peak")


def measure(source: str) -> None:
    with timed("import"):
        from entries.sources.opening import open_source
    with timed("open and read every file"), open_source(source) as snapshot:
        size = sum(len(chunk) for file in snapshot.files.values() for chunk in snapshot.chunks(file))

    from entries.sources.stored import read_snapshot, write_snapshot

    with tempfile.TemporaryFile() as stored:
        with timed("open and store"), open_source(source) as snapshot:
            write_snapshot(snapshot, stored)
        stored_size = stored.tell()
        with timed("read one stored file"):
            copy = read_snapshot(stored)
            copy.read(next(reversed(list(copy.files.values()))))
        with timed("read every stored file"):
            for file in copy.files.values():
                copy.read(file)
    print(f"  {len(copy.files):,} files, {size / 1e6:.1f} MB, stored in {stored_size / 1e6:.1f} MB")


def main(sources: list[str]) -> None:
    if len(sources) == 1:
        print(sources[0])
        measure(sources[0])
        return
    for source in sources:
        subprocess.run([sys.executable, "-m", "bench.snapshots", source], check=True)


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
