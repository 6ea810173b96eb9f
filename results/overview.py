"""A track's results as the organiser's pages, the API and the printed report all tell them."""

from functools import cached_property
from typing import NamedTuple

from accounts.models import User
from contests.models import Track
from judging.models import Policy
from judging.standings import Standing, details_of, standings_of
from results.statistics import Agreement, Bias, Spread, agreements_of, biases_of, close_calls, spreads_of

LARGEST_SAMPLE = 200


class Sample(NamedTuple):
    size: int
    judged: int
    criteria: list[Agreement]


class Overview:
    def __init__(self, track: Track) -> None:
        self.track, self.rubric = track, track.version.rubric
        self.policy = Policy.of(track.contest_id)
        self.standings = standings_of(track)

    @cached_property
    def last_winner(self) -> int | None:
        """The entry under which the prize line is drawn."""
        winners = [row for row in self.standings if row.rank and row.rank <= self.policy.prize_places]
        return winners[-1].entry_id if winners else None

    @cached_property
    def close_calls(self) -> list[Standing]:
        return close_calls(self.standings, self.policy.prize_places, self.rubric.max)

    @cached_property
    def spreads(self) -> list[Spread]:
        return spreads_of(self.standings, self.rubric)

    @cached_property
    def biases(self) -> list[tuple[User, Bias]]:
        biases = biases_of(self.standings)
        judges = User.objects.in_bulk([bias.judge_id for bias in biases])
        return [(judges[bias.judge_id], bias) for bias in biases]

    @cached_property
    def reach(self) -> float:
        """Half the axis of the biases: at least a tenth of the points, so that small ones look small."""
        return max(float(self.rubric.max) / 10, *(abs(bias.bias or 0) for _, bias in self.biases), 1)

    @cached_property
    def agreement(self) -> Sample:
        """A large track is sampled evenly down its ranking: every sheet's criteria are slow to read."""
        judged = [row.entry_id for row in self.standings if row.summary and row.summary.judges]
        size = min(len(judged), LARGEST_SAMPLE)
        details = details_of(self.track, [judged[step * len(judged) // size] for step in range(size)])
        return Sample(size, len(judged), agreements_of(details.values(), self.rubric))
