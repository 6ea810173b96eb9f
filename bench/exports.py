"""Exports, publishing and the results' pages, with 3,000 Track 2 entries and 30 judges.

    python -m bench.exports [ENTRIES]

Each entry has two finished sheets of seeded marks, and a comment on one criterion in ten.
"""

# ruff: noqa: E402  (Django must be set up before its models are imported)
import os
import random
import sys
import time
from fractions import Fraction
from statistics import median
from typing import Any

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # a home of its own, removed at the end
django.setup()

from auditlog.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from contests.models import Contest, Track
from contests.roles import grant_role
from entries.models import Entry, Submission
from judging.arithmetic import Awards, Scale, exactly, mean_of
from judging.criteria import rules_of
from judging.figures import Basis, Detail, Summary
from judging.models import Mark, Sheet, Tally
from reviews.models import Review
from standards.publishing import install_presets, preset_version
from web.pages.results.exports import FILES

JUDGES = 30
PAGES = ("results", "results-judges", "publish", "audit", "integrity", "public-leaderboard")
chance = random.Random(0)


def random_awards(scale: Scale) -> Awards:
    return {
        place.key: exactly(Fraction(chance.randint(0, int(place.criterion.max)))) for place in scale.places
    }


def add_entry(track: Track, number: int, scale: Scale, judges: list[User]) -> None:
    team = track.contest.teams.create(name=f"第{number}队 Team")
    entry = Entry.objects.create(team=team, track=track)
    submission = Submission.objects.create(
        entry=entry, arrived_at=timezone.now(), commit=chance.randbytes(20).hex()
    )
    Entry.objects.filter(pk=entry.pk).update(submission=submission, latest=submission)
    review = Review.objects.create(entry=entry, submission=submission, version=track.version, standing=True)
    sheets = Sheet.objects.bulk_create(
        Sheet(entry=entry, submission=submission, judge=judge, state=Sheet.State.FINISHED) for judge in judges
    )
    opinions = {}
    for sheet in sheets:
        awards = random_awards(scale)
        opinions[sheet.judge_id] = scale.score(awards)
        Mark.objects.bulk_create(
            Mark(
                sheet=sheet,
                key=place.key,
                out_of=place.criterion.max,
                points=awards[place.key].low,
                comment="The design is clear, but this part is only sketched." * (chance.random() < 0.1),
            )
            for place in scale.places
        )
    machine = scale.score(random_awards(scale))
    detail = Detail(final=mean_of(list(opinions.values())), machine=machine, judges=opinions)
    Tally.objects.create(
        review=review,
        summary=Summary.of(detail, len(judges), False),
        detail=detail,
        basis=Basis(awards={}, facts={}),
        updated_at=timezone.now(),
    )


@transaction.atomic
def judged_contest(entries: int) -> Contest:
    install_presets()
    contest = Contest.objects.create(name="Bench")
    track = contest.tracks.create(name="Track 2", version=preset_version("track2-ide-new"))
    rubric = track.version.rubric
    scale = Scale(rubric, {}, waived=[rule.id for rule in rules_of(rubric)])
    judges = [User.objects.create(username=f"judge-{number}") for number in range(JUDGES)]
    for number in range(entries):
        add_entry(track, number, scale, chance.sample(judges, 2))
    fill_log(contest, judges)
    return contest


def fill_log(contest: Contest, judges: list[User]) -> None:
    """The marks were made in bulk, and so left nothing in the audit log."""
    kind = ContentType.objects.get_for_model(Mark)
    line = {
        "content_type": kind,
        "action": 0,
        "cid": f"contest:{contest.pk}",
        "changes": {"points": ["", "3"]},
    }
    marks = range(Mark.objects.count())
    LogEntry.objects.bulk_create(LogEntry(actor=chance.choice(judges), **line) for _ in marks)


def measure(label: str, send: Any, url: str, status: int = 200, times: int = 1) -> None:
    took = []
    for _ in range(times):
        started = time.process_time()
        response = send(url)
        took.append(time.process_time() - started)
        assert response.status_code == status, response.content[:200]
    print(f"{label:26} {median(took) * 1000:6.0f} ms of CPU {len(response.content) / 1000:8.0f} kB")


def main() -> None:
    call_command("migrate", verbosity=0)
    call_command("createcachetable")
    contest = judged_contest(int(sys.argv[1]) if sys.argv[1:] else 3000)
    organiser = User.objects.create(username="organiser")
    grant_role(contest, organiser, "organiser")
    client = Client(headers={"host": "localhost"})
    client.force_login(organiser)
    for name in FILES:
        measure(name, client.get, reverse("export", args=[contest.pk, name]))
    publish = reverse("api-outcome-publish", args=[contest.pk])
    measure("publishing", lambda url: client.post(url, {"public": True}), publish, status=201)
    for name in PAGES:
        measure(f"page: {name}", client.get, reverse(name, args=[contest.pk]), times=9)
    measure(
        "API: statistics",
        client.get,
        reverse("api-statistics-detail", args=[contest.tracks.get().pk]),
        times=9,
    )
    measure("API: results", client.get, reverse("api-result-list"), times=9)


if __name__ == "__main__":
    main()
