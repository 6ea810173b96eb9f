"""Contests that have been judged, made through the product's own verbs."""

import csv
import io
from fractions import Fraction

from django.urls import reverse

from judging.assigning import assign_by_hand, unassign
from judging.criteria import places_of
from judging.marking import Marking, finish_sheet, mark_criterion
from results.publishing import Terms, publish_results
from standards.models import Standard
from standards.publishing import publish_standard
from tests.support.world import FILES

FINE = """\
---
tags: [fine]
step: 0.01
---
## Idea (15 pts)

## Craft (85 pts)
"""


def track_under(world, source, name="Fine things"):
    standard = Standard.objects.create(name=name, source=source, owner=world.organiser)
    [version] = publish_standard(standard, world.organiser)
    return world.contest.tracks.create(name=name, version=version)


def enter(world, name, track=None, files=FILES):
    """The reviewed entry of a new team."""
    user = world.person(f"member-{world.contest.teams.count()}", "contestant")
    team = world.team(user)
    team.name = name
    team.save()
    return world.reviewed(files, user=user, track=track).entry


def key_of(track, name):
    return next(place.key for place in places_of(track.version.rubric) if place.criterion.name == name)


def judge(entry, marks, reason="", comment=""):
    """`marks` holds, for each judge, points for the first criteria in order. Nobody else judges the entry."""
    entry.refresh_from_db()
    sheets = {person: assign_by_hand(entry, person) for person in marks}
    for other in entry.sheets.current().exclude(judge__in=list(marks)):
        unassign(other)
    for person, sheet in sheets.items():
        for place, points in zip(places_of(entry.track.version.rubric), marks[person], strict=False):
            marking = Marking(Fraction(str(points)), reason, comment)
            mark_criterion(sheet, sheet.revision, place.key, marking, sees_machine=True)
        finish_sheet(sheet, sheet.revision, sees_machine=True)
    return entry


def publish(world, **terms):
    return publish_results(world.contest, Terms(**terms), world.organiser)


def download(world, name):
    response = world.client(world.organiser).get(reverse("export", args=[world.contest.pk, name]))
    assert response.status_code == 200
    return response.content


def csv_rows(world, name):
    return list(csv.DictReader(io.StringIO(download(world, name).decode("utf-8-sig"), newline="")))
