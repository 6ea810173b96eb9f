"""A Track 2 contest in a running installation. Import this only once that has started."""

from datetime import datetime
from pathlib import Path
from typing import Any

from django.db import connection, transaction
from django.urls import reverse
from rest_framework.authtoken.models import Token

from accounts.models import User
from bench.installation import Installation
from contests.models import Contest, Role
from contests.roles import grant_role
from entries.models import Submission
from entries.teams import create_team
from jobs.models import Job
from reviews.models import Review, Stages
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

    def reports(self) -> tuple[str, list[str]]:
        """The organiser's token, and the address of each report."""
        paths = [
            reverse("api-review-report", args=[pk]) for pk in Review.objects.values_list("pk", flat=True)
        ]
        return Token.objects.create(user=self.organiser).key, paths

    def megabytes_stored(self) -> tuple[int, int]:
        if server := self.site.postgresql:
            rows = server.ask(f"SELECT pg_database_size('{connection.settings_dict['NAME']}')")
        else:
            rows = Path(connection.settings_dict["NAME"]).stat().st_size
        files = [each.snapshot for each in Submission.objects.all()]
        files += [each.index for each in Stages.objects.only("index")]
        return rows // 2**20, sum(file.size for file in files) // 2**20
