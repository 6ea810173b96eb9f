import secrets
import uuid
from datetime import datetime
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from contests.models import Contest, Role, Track
from entries.snapshot import Commands
from entries.sources.pinning import Pin
from values.fields import ValueField
from values.messages import Text


def new_code() -> str:
    return secrets.token_hex(12)


def contest_folder(contest_id: int) -> str:
    """All of a contest's files are here, even one whose worker died before a row could name it."""
    return f"contests/{contest_id}/"


def unguessable_name(submission: "Submission", filename: str) -> str:
    return f"{contest_folder(submission.entry.track.contest_id)}entries/{uuid.uuid4().hex}.zip"


class TeamQuerySet(models.QuerySet["Team"]):
    def of(self, user: User) -> Self:
        return self.filter(pk__in=Member.objects.filter(user=user).values("team"))

    def visible_to(self, user: User) -> Self:
        return self.of(user) | self.filter(contest__in=Contest.objects.organised_by(user))


class Team(models.Model):
    contest = models.ForeignKey(Contest, models.CASCADE, related_name="teams", verbose_name=_("contest"))
    name = models.CharField(_("team name"), max_length=200)
    extended_until = models.DateTimeField(
        _("extension"), null=True, blank=True, help_text=_("A later deadline for this team alone.")
    )
    join_code = models.CharField(max_length=24, default=new_code, unique=True, editable=False)
    proof_code = models.CharField(max_length=24, default=new_code, editable=False)

    objects = TeamQuerySet.as_manager()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["contest", "name"], name="one_team_a_name")]
        verbose_name = _("team")
        verbose_name_plural = _("teams")

    def __str__(self) -> str:
        return self.name

    @property
    def deadline(self) -> datetime | None:
        closes = self.contest.closes_at
        return closes and max(closes, self.extended_until or closes)

    @property
    def proof_tag(self) -> str:
        """Pushing this tag shows that a private repository is the team's own."""
        return f"proofmark-{self.proof_code}"


class Member(models.Model):
    team = models.ForeignKey(Team, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    contest = models.ForeignKey(Contest, models.CASCADE, related_name="+", editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["contest", "user"], name="one_team_a_contest")]

    def __str__(self) -> str:
        return str(self.user)


class EntryQuerySet(models.QuerySet["Entry"]):
    def visible_to(self, user: User) -> Self:
        officiated = Contest.objects.where(user, Role.Kind.ORGANISER, Role.Kind.JUDGE)
        return self.filter(Q(team__in=Team.objects.of(user)) | Q(track__contest__in=officiated))

    def eligible(self) -> Self:
        """The entries that compete."""
        return self.filter(submission__isnull=False, withdrawn_at=None, disqualified_because="")


class Entry(models.Model):
    """A team's place in a track. Of its submissions, the newest that was stored is the one that stands."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="entries", verbose_name=_("team"))
    track = models.ForeignKey(Track, models.RESTRICT, related_name="entries", verbose_name=_("track"))
    submission = models.OneToOneField(
        "Submission", models.SET_NULL, null=True, editable=False, related_name="+"
    )
    latest = models.OneToOneField("Submission", models.SET_NULL, null=True, editable=False, related_name="+")
    withdrawn_at = models.DateTimeField(null=True, editable=False)
    disqualified_because = models.TextField(blank=True, editable=False)

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["team", "track"], name="one_entry_a_track")]
        verbose_name = _("entry")
        verbose_name_plural = _("entries")

    def __str__(self) -> str:
        return self.team.name

    def get_absolute_url(self) -> str:
        return reverse("entry", args=[self.pk])


class SubmissionQuerySet(models.QuerySet["Submission"]):
    def visible_to(self, user: User) -> Self:
        """A dry run is the team's own rehearsal, and is shown to nobody else."""
        own = Q(entry__team__in=Team.objects.of(user))
        return self.filter(own | Q(entry__in=Entry.objects.visible_to(user), dry_run=False))

    def counted(self) -> Self:
        return self.filter(dry_run=False, state__in=[Submission.State.PINNED, Submission.State.STORED])


class Submission(models.Model):
    """One attempt, kept whatever came of it, so that a team can always show when it tried."""

    class State(models.TextChoices):
        ARRIVED = "arrived", _("No receipt given")
        REFUSED = "refused", _("Refused")
        PINNED = "pinned", _("Being fetched")
        STORED = "stored", _("Stored")
        FAILED = "failed", _("Could not be fetched")

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="submissions")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    arrived_at = models.DateTimeField()
    dry_run = models.BooleanField(default=False)
    state = models.CharField(max_length=10, choices=State, default=State.ARRIVED)
    problem: ValueField[Text | None] = ValueField(Text, null=True)
    pin: ValueField[Pin | None] = ValueField(Pin, null=True)  # None for an upload
    commit = models.CharField(max_length=64, blank=True)
    commands: ValueField[Commands] = ValueField(Commands, default=Commands)
    sealed_credential = models.TextField(blank=True)  # emptied as soon as the fetch has ended
    snapshot = models.FileField(upload_to=unguessable_name, blank=True)

    objects = SubmissionQuerySet.as_manager()

    class Meta:
        ordering = ["-arrived_at", "-pk"]
        verbose_name = _("submission")
        verbose_name_plural = _("submissions")

    def __str__(self) -> str:
        return f"{self.entry} @ {self.commit[:12]}"
