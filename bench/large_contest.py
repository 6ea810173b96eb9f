"""A judged and published contest of any size. Import this only once the installation has started.

A few entries go through the real pipeline. The rest are copies of their rows, with marks of their own.
"""

import random
from copy import copy
from datetime import timedelta
from fractions import Fraction
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone
from rest_framework.authtoken.models import Token

from accounts.models import User
from bench.installation import Installation
from bench.sample_contest import SampleContest
from bench.sample_entries import entry_files, make_entry
from contests.models import Role
from entries.models import Entry, Member, Submission, Team
from integrity.checking import start_check
from judging.assigning import assign_judges
from judging.criteria import places_of, rules_of
from judging.marking import names_of
from judging.models import Mark, Sheet, Tally
from judging.rulings import waive_rule
from judging.tallying import retally
from results.appealing import file_appeal
from results.publishing import Terms, publish_results
from reviews.models import Review
from tests.support.servers import wait_until

M = TypeVar("M", bound=Model)

REVIEWED = 4
JUDGES = 30
# In SQL, which spares parsing each report.
COPY_STAGES = """
    INSERT INTO reviews_stages (review_id, inspection, "index", run, run_seconds, report)
    SELECT %s, inspection, "index", run, run_seconds, report FROM reviews_stages WHERE review_id = %s
"""


class LargeContest(SampleContest):
    def __init__(self, site: Installation) -> None:
        super().__init__(site, REVIEWED)
        self._chance = random.Random(0)
        self._places = places_of(self.track.version.rubric)
        self._people("judge", range(JUDGES))
        for number in range(REVIEWED):
            make_entry(site.git.root / str(number), entry_files(number))
            assert self.submit(number)[0] == 201
            wait_until(self.is_idle, "the entry is reviewed")
        start_check(self.contest)
        wait_until(self.is_idle, "the entries are checked")
        for rule in {rule.id for rule in rules_of(self.track.version.rubric)}:
            waive_rule(self.track, None, rule, "Entries are not run here.", self.organiser)

    @transaction.atomic
    def grow_to(self, size: int) -> None:
        """Then every entry is judged, and the results are published."""
        originals = list(Tally.objects.select_related("review__submission").order_by("pk")[:REVIEWED])
        numbers = range(Entry.objects.count(), size)
        for number, user in zip(numbers, self._people("contestant", numbers), strict=True):
            self._copy_entry(originals[number % REVIEWED], user, number)
        assign_judges(self.track)
        self._finish_sheets()
        terms = Terms(appeals_until=timezone.now() + timedelta(days=1), public=True, note="More entries.")
        self.publication = publish_results(self.contest, terms, self.organiser)
        for result in self.publication.results.order_by("entry").filter(entry__results__appeals=None)[
            : size // 10
        ]:
            if not result.entry.results.exclude(appeals=None).exists():
                file_appeal(result, self._places[0].key, "Please look again.", self.organiser)

    def cast(self) -> dict[str, tuple[User, str]]:
        """An organiser, and a judge and a member of the first entry, each with an API token."""
        sheet = Sheet.objects.order_by("pk")[0]
        member = sheet.entry.team.members.get().user
        people = {"organiser": self.organiser, "judge": sheet.judge, "contestant": member}
        return {role: (user, Token.objects.get_or_create(user=user)[0].key) for role, user in people.items()}

    def _people(self, kind: str, numbers: range) -> list[User]:
        users = User.objects.bulk_create(User(username=f"sample-{kind}-{number}") for number in numbers)
        Role.objects.bulk_create(Role(contest=self.contest, user=user, kind=kind) for user in users)
        return users

    def _copy_entry(self, tally: Tally, user: User, number: int) -> None:
        team = _insert(Team(contest=self.contest, name=f"Sample team {number}"))
        _insert(Member(contest=self.contest, team=team, user=user))
        entry = _insert(Entry(team=team, track=self.track))
        submission: Submission = _copy(tally.review.submission, entry=entry, by=user)
        Entry.objects.filter(pk=entry.pk).update(submission=submission, latest=submission)
        review: Review = _copy(tally.review, entry=entry, submission=submission)
        _copy(tally, review=review)
        with connection.cursor() as cursor:
            cursor.execute(COPY_STAGES, [review.pk, tally.pk])

    def _finish_sheets(self) -> None:
        sheets = Sheet.objects.filter(state=Sheet.State.OPEN)
        entries = sorted(set(sheets.values_list("entry", flat=True)))
        for sheet in sheets:
            Mark.objects.bulk_create(
                Mark(
                    sheet=sheet,
                    key=place.key,
                    out_of=place.criterion.max,
                    points=self._chance.choice([Fraction(0), place.criterion.max]),
                    **names_of(place),
                )
                for place in self._places
            )
        sheets.update(state=Sheet.State.FINISHED, finished_at=timezone.now())
        retally(self.track, entries)


def _insert(row: M) -> M:
    """Without the signals of `save`, which would deal out judges for each entry."""
    return type(row)._default_manager.bulk_create([row])[0]


def _copy(row: M, **changes: Any) -> M:
    twin = copy(row)
    twin.pk = None
    for name, value in changes.items():
        setattr(twin, name, value)
    return _insert(twin)
