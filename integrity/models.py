from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from contests.models import Contest
from entries.models import Submission
from entries.sources.pinning import Pin
from integrity.similarity.places import Passage
from values.fields import ValueField
from values.messages import Text


class Check(models.Model):
    """A contest's newest integrity check."""

    contest = models.OneToOneField(Contest, models.CASCADE, primary_key=True, related_name="integrity_check")
    running = models.BooleanField(default=False)
    finished_at = models.DateTimeField(null=True)
    problem: ValueField[Text | None] = ValueField(Text, null=True)

    def __str__(self) -> str:
        return str(self.contest)


class Traits(models.Model):
    """What a check compares. A snapshot never changes, so these are worked out once."""

    submission = models.OneToOneField(Submission, models.CASCADE, primary_key=True, related_name="traits")
    fingerprints = models.BinaryField(null=True)  # None if the snapshot could not be read
    content = models.CharField(max_length=64, blank=True)  # a digest of the files, whatever their names
    first_commit_at = models.BigIntegerField(null=True)  # Unix time: a commit may claim any date
    compared = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.submission)


class Starter(models.Model):
    """Code that the organiser handed out, and that entries may therefore share."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="starters")
    pin: ValueField[Pin] = ValueField(Pin)
    sealed_credential = models.TextField(blank=True)  # emptied as soon as the fetch has ended
    fingerprints = models.BinaryField(null=True)
    fetching = models.BooleanField(default=True)
    problem: ValueField[Text | None] = ValueField(Text, null=True)

    class Meta:
        ordering = ["pk"]
        verbose_name = _("starter repository")

    def __str__(self) -> str:
        return f"{self.pin.url} @ {self.pin.commit[:12]}"


class Flag(models.Model):
    """Something for an organiser to weigh. Neither raising nor confirming it moves a score."""

    class Kind(models.TextChoices):
        SAME_REPOSITORY = "same-repository", _("The same repository")
        SAME_CONTENT = "same-content", _("The same content")
        SIMILAR = "similar", _("Similar code")
        EARLY = "early", _("Work from before the opening")
        NO_HISTORY = "no-history", _("Start of work unknown")
        UNREAD = "unread", _("Could not be checked")

    class State(models.TextChoices):
        OPEN = "open", _("To weigh")
        CONFIRMED = "confirmed", _("Confirmed")
        DISMISSED = "dismissed", _("Dismissed")

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="flags")
    kind = models.CharField(max_length=20, choices=Kind)
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="+")
    other = models.ForeignKey(Submission, models.CASCADE, null=True, related_name="+")
    detail: ValueField[Text] = ValueField(Text)
    share = models.FloatField(default=0)  # of the code, where two entries are alike
    passages: ValueField[tuple[Passage, ...]] = ValueField(tuple[Passage, ...], default=tuple)
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.OPEN)
    note = models.TextField(_("note"), blank=True)
    decided_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-share", "kind", "pk"]
        verbose_name = _("integrity flag")

    def __str__(self) -> str:
        return " · ".join(str(side.entry) for side in self.sides)

    def get_absolute_url(self) -> str:
        return reverse("flag", args=[self.pk])

    @property
    def sides(self) -> list[Submission]:
        return [self.submission, self.other] if self.other else [self.submission]

    @property
    def superseded(self) -> bool:
        return any(side.entry.submission_id != side.pk for side in self.sides)
