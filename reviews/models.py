import uuid
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from contests.models import Contest, Role
from entries.models import Entry, Submission, Team, contest_folder
from jobs.models import Leased
from reviews.findings import Judgement
from reviews.inspection import Inspection
from reviews.model.ledger import Spending
from reviews.report import Report
from reviews.running.result import Run
from standards.models import StandardVersion
from standards.scoring import Range
from values.fields import ValueField
from values.messages import Text


def unguessable_name(instance: models.Model, filename: str) -> str:
    return f"reviews/{uuid.uuid4().hex}-{filename}"


def name_in_contest(instance: "Stages | Image", filename: str) -> str:
    return contest_folder(instance.review.entry.track.contest_id) + unguessable_name(instance, filename)


class ReviewQuerySet(models.QuerySet["Review"]):
    def visible_to(self, user: User) -> Self:
        """Scores are for a contest's organisers and judges, and never for those in the entry's team."""
        organised = Q(entry__track__contest__in=Contest.objects.organised_by(user))
        judged = Q(entry__track__contest__in=Contest.objects.where(user, Role.Kind.JUDGE), standing=True)
        own = Q(entry__team__in=Team.objects.of(user))
        return self.filter(organised | judged, ~own, submission__dry_run=False)


class Review(models.Model):
    """One submission under one version of a Standard. The bulky results are in `Stages`."""

    class State(models.TextChoices):
        INSPECTING = "inspecting", _("Reading the files")
        RUNNING = "running", _("Running the entry")
        JUDGING = "judging", _("Judging")
        DONE = "done", _("Reviewed")
        FAILED = "failed", _("Review failed")
        CANCELLED = "cancelled", _("Review cancelled")

    UNFINISHED = (State.INSPECTING, State.RUNNING, State.JUDGING)

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="reviews")
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="reviews")
    version = models.ForeignKey(StandardVersion, models.PROTECT, related_name="reviews")
    model = models.CharField(max_length=200, blank=True)  # set only to try another model than the usual
    standing = models.BooleanField(default=False)  # the one that counts for its entry
    state = models.CharField(max_length=10, choices=State, default=State.INSPECTING)
    problem: ValueField[Text | None] = ValueField(Text, null=True)
    total: ValueField[Range | None] = ValueField(Range, null=True)
    spending: ValueField[Spending] = ValueField(Spending, default=Spending)  # grows with each call
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    objects = ReviewQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["entry"], condition=Q(standing=True), name="one_standing_review")
        ]

    def __str__(self) -> str:
        return str(self.submission)

    def get_absolute_url(self) -> str:
        return reverse("report", args=[self.pk])

    @property
    def contest(self) -> Contest:
        return self.entry.track.contest

    @property
    def report(self) -> Report | None:
        return Stages.objects.values_list("report", flat=True).get(review=self)


class Stages(models.Model):
    """Each stage's result, stored as it ends, so that a review resumes where it stopped."""

    review = models.OneToOneField(Review, models.CASCADE, primary_key=True, related_name="stages")
    inspection: ValueField[Inspection | None] = ValueField(Inspection, null=True)
    index = models.FileField(upload_to=name_in_contest, blank=True)
    run: ValueField[Run | None] = ValueField(Run, null=True)
    run_seconds = models.FloatField(default=0)
    report: ValueField[Report | None] = ValueField(Report, null=True)

    def __str__(self) -> str:
        return str(self.review)


class JudgedDimension(models.Model):
    review = models.ForeignKey(Review, models.CASCADE, related_name="judged")
    position = models.PositiveIntegerField()
    judgement: ValueField[Judgement] = ValueField(Judgement)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["review", "position"], name="one_judgement_a_dimension")
        ]

    def __str__(self) -> str:
        return f"{self.review} #{self.position}"


class Image(models.Model):
    review = models.ForeignKey(Review, models.CASCADE, related_name="images")
    name = models.CharField(max_length=200)
    file = models.FileField(upload_to=name_in_contest, max_length=300)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["review", "name"], name="one_image_a_name")]

    def __str__(self) -> str:
        return self.name

    def content(self) -> bytes:
        with self.file.open("rb") as stored:
            return bytes(stored.read())


class CachedReply(models.Model):
    """Kept by contest, so that deleting a contest deletes what the model quoted from its entries."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="+")
    key = models.CharField(max_length=128)
    reply = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["contest", "key"], name="one_reply_a_key")]

    def __str__(self) -> str:
        return self.key


class ModelSlot(Leased):
    """The right to have one call to the model under way. It is free once its lease has ended."""

    number = models.PositiveIntegerField(primary_key=True)

    def __str__(self) -> str:
        return str(self.number)


class SlotDemand(Leased):
    """How many slots one process could use now. Each takes its fair share by these rows."""

    wanted = models.PositiveIntegerField()

    def __str__(self) -> str:
        return self.holder
