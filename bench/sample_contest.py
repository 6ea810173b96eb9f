"""A Track 2 contest in a running installation. Import this only once that has started."""

from datetime import datetime
from typing import Any

from django.db import transaction
from rest_framework.authtoken.models import Token

from accounts.models import User
from bench.installation import Installation
from contests.models import Contest, Role
from contests.roles import grant_role
from entries.models import Submission
from entries.teams import create_team
from jobs.models import Job
from reviews.models import Review
from standards.publishing import preset_version


class SampleContest:
    @transaction.atomic
    def __init__(self, site: Installation, teams: int) -> None:
        self.site = site
        self.contest = Contest.objects.create(name="Sample contest")
        self.track = self.contest.tracks.create(name="Track 2", version=preset_version("track2-ide-new"))
        self.organiser = User.objects.create(username="sample-organiser")
        grant_role(self.contest, self.organiser, Role.Kind.ORGANISER)
        self.tokens = []
        for number in range(teams):
            user = User.objects.create(username=f"sample-{number}")
            create_team(self.contest, user, f"Sample team {number}")
            self.tokens.append(Token.objects.create(user=user).key)

    def submit(self, number: int) -> tuple[int, Any]:
        """As that team, through the API."""
        offer = {"track": self.track.pk, "url": f"{self.site.git.url}/{number}"}
        return self.site.call("/api/v1/submissions/", self.tokens[number], offer)

    def close_at(self, deadline: datetime) -> None:
        Contest.objects.filter(pk=self.contest.pk).update(closes_at=deadline)

    def reviewed(self) -> int:
        return Review.objects.filter(state=Review.State.DONE).count()

    def is_idle(self) -> bool:
        return not Job.objects.exists()

    def submission(self, number: int) -> Submission:
        return Submission.objects.get(entry__team__name=f"Sample team {number}")
