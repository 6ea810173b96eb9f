"""What people decided about each entry, copied at publishing. No judge is named in it."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from django.db.models import Q, QuerySet

from contests.models import Track
from judging.criteria import places_of
from judging.figures import Figures
from judging.models import Correction, Mark, SettledFact, Sheet
from judging.standings import details_of
from standards.facts import Fact
from values.frozen import Frozen

T = TypeVar("T")


class Remark(Frozen):
    key: str | None  # of the criterion; None for the entry as a whole
    text: str


class Rulings(Frozen):
    """With the review and its Standard, neither of which ever changes, this makes the team's report."""

    figures: Figures
    remarks: tuple[Remark, ...]
    corrections: dict[str, str]  # the reason, by the criterion's key
    waivers: dict[str, str]  # the reason, by the rule's id
    facts: dict[str, Fact]


def rulings_of(track: Track) -> dict[int, Rulings]:
    """By entry."""
    standing = Q(submission__in=track.entries.values("submission"))
    corrections = _by_entry(_corrections(track, Correction.objects.filter(standing)))
    facts = _by_entry(SettledFact.objects.filter(standing).values_list("submission__entry", "name", "fact"))
    waivers = _by_entry(track.waivers.values_list("entry", "rule", "reason"))
    remarks = _remarks_of(track)
    return {
        entry: Rulings(
            figures=detail.final,
            # In the order of their words, so that a remark's place says nothing of who made it.
            remarks=tuple(sorted(remarks[entry], key=lambda remark: (remark.text, remark.key or ""))),
            corrections=corrections[entry],
            waivers=waivers[None] | waivers[entry],
            facts=facts[entry],
        )
        for entry, detail in details_of(track).items()
    }


def _corrections(track: Track, stored: QuerySet[Correction]) -> list[tuple[int, str, str]]:
    """Without those that were withdrawn, or made when the criterion had another maximum."""
    criteria = {(place.key, place.criterion.max) for place in places_of(track.version.rubric)}
    rows = stored.exclude(points=None).values_list("submission__entry", "key", "out_of", "reason")
    return [(entry, key, reason) for entry, key, out_of, reason in rows if (key, out_of) in criteria]


def _by_entry(rows: Iterable[tuple[int | None, str, T]]) -> dict[int | None, dict[str, T]]:
    grouped: dict[int | None, dict[str, T]] = defaultdict(dict)
    for entry, name, value in rows:
        grouped[entry][name] = value
    return grouped


def _remarks_of(track: Track) -> dict[int, set[Remark]]:
    sheets = Sheet.objects.current().filter(entry__track=track, state=Sheet.State.FINISHED)
    marks = Mark.objects.filter(sheet__in=sheets).exclude(reason="", comment="")
    remarks: dict[int, set[Remark]] = defaultdict(set)
    for entry, key, *texts in marks.values_list("sheet__entry", "key", "reason", "comment"):
        remarks[entry].update(Remark(key=key, text=text) for text in texts if text.strip())
    for entry, comment in sheets.exclude(comment="").values_list("entry", "comment"):
        remarks[entry].add(Remark(key=None, text=comment))
    return remarks
