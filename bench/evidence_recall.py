"""How often a file that a human grader cited is among the first files of a criterion's evidence.

    python -m bench.evidence_recall SOURCE ROWS

ROWS has one JSON object a line, with `criterion`, `parents` (the headings above it) and `cited_files`, as in
PaperBench's JudgeEval. Rows that cite nothing are left out. No model is used.
"""

import json
from fractions import Fraction
from pathlib import Path

import click
from pydantic import BaseModel

from entries.sources.opening import open_source
from reviews.corpus import Corpus
from reviews.evidence.index import Index, build_index
from reviews.evidence.leads import find_leads
from standards.rubric import Criterion, Dimension

FIRST_FILES = 8


class Row(BaseModel):
    criterion: str
    parents: list[str]
    cited_files: list[str]


def is_found(index: Index, row: Row, description: str) -> bool:
    criterion = Criterion(name=row.criterion, description=description, max=Fraction(1))
    leads = find_leads(index, Dimension(name="Criteria", max=Fraction(1), criteria=(criterion,)), facts={})
    files = list(dict.fromkeys(excerpt.path for excerpt in leads.evidence[0]))
    return not set(files[:FIRST_FILES]).isdisjoint(row.cited_files)


@click.command(help=__doc__)
@click.argument("source")
@click.argument("rows", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(source: str, rows: Path) -> None:
    every = [Row(**json.loads(line)) for line in rows.read_text(encoding="utf-8").splitlines()]
    citing = [row for row in every if row.cited_files]
    with open_source(source) as snapshot:
        index = build_index(Corpus(snapshot))
        alone = sum(is_found(index, row, "") for row in citing)
        described = sum(is_found(index, row, "\n".join(row.parents)) for row in citing)
    for label, found in (("criterion alone", alone), ("with its parents", described)):
        print(f"{label}: {found} of {len(citing)} rows ({found / len(citing):.0%})")


if __name__ == "__main__":
    main()
