"""One open criterion, with the awards that its levels and rules leave to the model."""

from fractions import Fraction
from typing import NamedTuple

from reviews.findings import Excerpt
from standards.points import show
from standards.rubric import Criterion
from standards.scoring import Bounds, is_award

MOST_AWARDS_LISTED = 25


class Task(NamedTuple):
    number: int  # the criterion's place in its dimension, from 1
    criterion: Criterion
    bounds: Bounds
    step: Fraction
    evidence: tuple[Excerpt, ...]

    @property
    def awards(self) -> list[Fraction]:
        """In order. The bounds themselves are always among them: a rule may set one between levels."""
        low, high = self.bounds.low, self.bounds.high
        steps = (self.step * count for count in range(low // self.step, high // self.step + 1))
        inside = (points for points in steps if low < points and is_award(points, self.criterion, self.step))
        return sorted({low, *inside, high})

    @property
    def awards_in_words(self) -> str:
        awards = self.awards
        if len(awards) <= MOST_AWARDS_LISTED:
            return ", ".join(map(show, awards))
        runs = [[awards[0]]]
        for points in awards[1:]:
            if points - runs[-1][-1] != self.step:
                runs.append([])
            runs[-1].append(points)
        return ", ".join(map(_run_in_words, runs))


def _run_in_words(run: list[Fraction]) -> str:
    words = [show(points) for points in run]
    return ", ".join(words if len(words) <= 4 else [*words[:2], "…", words[-1]])
