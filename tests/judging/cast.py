"""Entries with chosen machine scores, and judges who score them."""

import io
import zipfile
from fractions import Fraction

from entries.models import Entry
from judging.criteria import places_of
from judging.marking import Marking, finish_sheet, mark_criterion
from judging.models import Policy
from judging.rounds import save_policy
from judging.standings import standings_of
from reviews.findings import Judgement, Verdict
from standards.models import Standard
from standards.publishing import publish_standard
from standards.scoring import Range
from tests.support.world import FILES, run_workers

WHOLE = "---\ntags: [whole]\n---\n## Quality (100 pts)\n"

# Entries are not run in these tests, so whether one starts is unknown.
CAPPED = """\
---
tags: [capped]
rules:
  - {id: no-start, dimension: Code, when: ["run.start_ok == false"], at_most: 4}
  - {id: unlicensed, dimension: Documents, criterion: Licence, when: ["licence.exists == false"], at_most: 0}
---
## Code (12 pts)
1. Greeting works (8 pts)
2. Errors are handled (4 pts)

## Documents (8 pts)
1. README explains the greeting (5 pts)
2. Licence (3 pts)
"""
UNTESTED = {name: text for name, text in FILES.items() if name != "test_greeter.py"}
UNLICENSED = {name: text for name, text in FILES.items() if name != "LICENSE"}


def version_of(world, source):
    standard = Standard.objects.create(name="Made for a test", source=source, owner=world.organiser)
    return publish_standard(standard, world.organiser)[0]


def use_standard(world, source):
    world.track = world.contest.tracks.create(name="Judged", version=version_of(world, source))


def set_policy(world, **choices):
    policy = Policy.of(world.contest.pk)
    for name, value in choices.items():
        setattr(policy, name, value)
    save_policy(policy)


def more_judges(world, count):
    return [world.judge, *(world.person(f"judge-{number + 2}", "judge") for number in range(count))]


def enter(world, user=None, machine=(), files=FILES):
    """`machine` has the model's points, or its whole verdict, for the first criteria."""
    user = user or world.person(f"entrant-{Entry.objects.count()}", "contestant")
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, text in files.items():
            zipped.writestr(name, text)
    archive.seek(0)
    submission = world.submit(user=user, upload=archive)
    store_verdicts(submission.reviews.get(standing=True), machine)
    run_workers()
    return Entry.objects.get(pk=submission.entry_id)


def store_verdicts(review, machine):
    """As though the model had answered, and the review were resumed."""
    verdicts = iter(map(verdict_of, machine))
    for position, dimension in enumerate(review.version.rubric.dimensions if machine else ()):
        judgement = Judgement(verdicts=tuple(next(verdicts, None) for _ in dimension.criteria))
        review.judged.create(position=position, judgement=judgement)


def verdict_of(points):
    if points is None or isinstance(points, Verdict):
        return points
    return Verdict(award=Range(low=points, high=points), reason="The model's own words.")


def keys_of(entry):
    return [place.key for place in places_of(Entry.objects.get(pk=entry.pk).track.version.rubric)]


def sheet_of(entry, judge):
    return entry.sheets.current().get(judge=judge)


def mark(entry, judge, position, points, reason="I read the code.", comment=""):
    sheet, points = sheet_of(entry, judge), None if points is None else Fraction(points)
    mark_criterion(sheet, sheet.revision, keys_of(entry)[position], Marking(points, reason, comment), True)


def score(entry, judge, *points):
    """Mark the first criteria, and finish."""
    for position, each in enumerate(points):
        mark(entry, judge, position, each)
    sheet = sheet_of(entry, judge)
    finish_sheet(sheet, sheet.revision, True)


def standing_of(entry):
    track = Entry.objects.get(pk=entry.pk).track
    return next(standing for standing in standings_of(track) if standing.entry_id == entry.pk)


def total_of(entry):
    total = standing_of(entry).summary.total
    return total.low if total.settled else (total.low, total.high)
