from fractions import Fraction
from typing import Self

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from contests.models import Contest, Track
from entries.models import Entry, Submission, Team
from judging.figures import Basis, Detail, Summary
from reviews.models import Review
from standards.facts import Fact
from standards.models import StandardVersion
from standards.points import Points
from values.fields import ValueField

PERSON = settings.AUTH_USER_MODEL


class Policy(models.Model):
    """How a contest is judged. A contest with no row has the defaults: ask `Policy.of`."""

    class Average(models.TextChoices):
        MEAN = "mean", _("The mean of the judges' totals")
        MEDIAN = "median", _("The median of the judges' totals")

    class TieBreak(models.TextChoices):
        SHARED = "shared", _("Equal totals share a rank")
        DIMENSIONS = "dimensions", _("The higher score wins, dimension by dimension in the Standard's order")
        EARLIER = "earlier", _("The earlier submission wins")

    contest = models.OneToOneField(Contest, models.CASCADE, primary_key=True, related_name="judging_policy")
    judges_an_entry = models.PositiveSmallIntegerField(
        _("judges an entry"),
        default=2,
        validators=[MinValueValidator(1), MaxValueValidator(50)],
        help_text=_("Where there are fewer judges than this, each judges every entry."),
    )
    hides_machine = models.BooleanField(
        _("hide the machine's scores until the judge has scored"),
        default=False,
        help_text=_("Judges then score every criterion that rules do not settle."),
    )
    machine_alone = models.BooleanField(
        _("rank on settled machine scores alone"),
        default=False,
        help_text=_("Only entries with open points then go to judges."),
    )
    average = models.CharField(_("final score"), max_length=10, choices=Average, default=Average.MEAN)
    tie_break = models.CharField(_("ties"), max_length=10, choices=TieBreak, default=TieBreak.SHARED)
    prize_places = models.PositiveSmallIntegerField(
        _("prize places a track"), default=3, help_text=_("A tie across the last of them is flagged.")
    )
    finalists = models.PositiveSmallIntegerField(
        _("finalists a track"),
        default=0,
        help_text=_("So many go on to a final round before every judge of the track. 0 means no final."),
    )

    class Meta:
        verbose_name = _("judging settings")
        verbose_name_plural = _("judging settings")

    def __str__(self) -> str:
        return str(self.contest)

    @classmethod
    def of(cls, contest_id: int) -> "Policy":
        return cls.objects.filter(contest=contest_id).first() or cls(contest_id=contest_id)


class Seat(models.Model):
    """A place on a track's panel. A track with no seats is judged by all of the contest's judges."""

    track = models.ForeignKey(Track, models.CASCADE, related_name="seats")
    judge = models.ForeignKey(PERSON, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["track", "judge"], name="one_seat_a_judge")]

    def __str__(self) -> str:
        return f"{self.judge}: {self.track}"


class Conflict(models.Model):
    """This judge never judges this team."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="conflicts")
    judge = models.ForeignKey(PERSON, models.CASCADE, related_name="+")
    reason = models.TextField(_("reason"), blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["team", "judge"], name="one_conflict_a_team")]

    def __str__(self) -> str:
        return f"{self.judge}: {self.team}"


class Finalist(models.Model):
    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="finalist")

    def __str__(self) -> str:
        return str(self.entry)


class SheetQuerySet(models.QuerySet["Sheet"]):
    def held(self) -> Self:
        """Still the judge's, and on the submission that stands."""
        return self.filter(state__in=Sheet.HELD, submission=F("entry__submission"))

    def current(self) -> Self:
        """Held, and of the round that the entry is in. The finished ones among these are what counts."""
        return self.held().filter(Q(final=True) ^ Q(entry__finalist__isnull=True))

    def competing(self) -> Self:
        return self.current().filter(entry__withdrawn_at=None, entry__disqualified_because="")

    def due(self) -> Self:
        """What judges have still to do."""
        return self.competing().filter(Q(state=Sheet.State.OPEN) | Q(needs_look=True))


class Sheet(models.Model):
    """A judge's assignment to one submission, and their work on it. It outlives any review."""

    class State(models.TextChoices):
        OPEN = "open", _("To do")
        FINISHED = "finished", _("Finished")
        RECUSED = "recused", _("Recused")
        REMOVED = "removed", _("Taken off")

    HELD = (State.OPEN, State.FINISHED)

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="sheets")
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="sheets")
    judge = models.ForeignKey(PERSON, models.PROTECT, related_name="sheets")
    final = models.BooleanField(default=False)  # of the final round
    by_hand = models.BooleanField(default=False)  # balancing leaves it alone
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    needs_look = models.BooleanField(default=False)  # finished, but the Standard or a waiver has moved on
    comment = models.TextField(blank=True)  # for the team
    revision = models.PositiveIntegerField(default=0)  # a save must name the one that it was made on
    finished_at = models.DateTimeField(null=True)

    objects = SheetQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["submission", "judge", "final"], name="one_sheet_a_round")
        ]

    def __str__(self) -> str:
        return f"{self.judge}: {self.entry}"

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.pk])

    @property
    def finished(self) -> bool:
        return self.state == Sheet.State.FINISHED

    @property
    def stale(self) -> bool:
        return self.submission_id != self.entry.submission_id


class Mark(models.Model):
    """A judge's word on a criterion. It counts while the Standard has that key, with that maximum."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="marks")
    key = models.CharField(max_length=12)  # from `judging.criteria.places_of`
    dimension = models.TextField()
    criterion = models.TextField()
    out_of: ValueField[Fraction] = ValueField(Points)
    points: ValueField[Fraction | None] = ValueField(Points, null=True)  # None is no score, and 0 is one
    reason = models.TextField(blank=True)
    comment = models.TextField(blank=True)  # for the team

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["sheet", "key", "out_of"], name="one_mark_a_key")]

    def __str__(self) -> str:
        return f"{self.sheet}: {self.criterion}"


class Correction(models.Model):
    """An organiser's points, as after an appeal. They replace everyone else's in the final score."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="corrections")
    key = models.CharField(max_length=12)
    dimension = models.TextField()
    criterion = models.TextField()
    out_of: ValueField[Fraction] = ValueField(Points)
    points: ValueField[Fraction | None] = ValueField(Points, null=True)  # None once it is withdrawn
    reason = models.TextField()
    by = models.ForeignKey(PERSON, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["submission", "key", "out_of"], name="one_correction_a_key")
        ]

    def __str__(self) -> str:
        return f"{self.submission}: {self.criterion}"


class SettledFact(models.Model):
    """What a person found where programs could not. It holds for every judge of the submission."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="settled_facts")
    name = models.CharField(max_length=200)
    fact: ValueField[Fact] = ValueField(Fact)  # its reason says how they know
    by = models.ForeignKey(PERSON, models.PROTECT, related_name="+")
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["submission", "name"], name="one_settled_fact_a_name")]

    def __str__(self) -> str:
        return f"{self.submission}: {self.name}"


class Waiver(models.Model):
    """A rule that does not apply to one entry or, with no entry, to a whole track."""

    track = models.ForeignKey(Track, models.CASCADE, related_name="waivers")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="waivers")
    rule = models.TextField(_("rule"))
    reason = models.TextField(_("reason"))
    by = models.ForeignKey(PERSON, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.rule}: {self.entry or self.track}"


class Rereview(models.Model):
    """A staged re-review of a track. Its reviews count for nothing until it is applied."""

    class State(models.TextChoices):
        STAGED = "staged", _("Staged")
        APPLIED = "applied", _("Applied")
        DISCARDED = "discarded", _("Discarded")

    track = models.ForeignKey(Track, models.CASCADE, related_name="rereviews")
    version = models.ForeignKey(StandardVersion, models.PROTECT, related_name="+")
    model = models.CharField(max_length=200, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.STAGED)
    reviews = models.ManyToManyField(Review, related_name="rereviews")
    by = models.ForeignKey(PERSON, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["track"], condition=Q(state="staged"), name="one_staged_rereview")
        ]

    def __str__(self) -> str:
        return f"{self.track}: {self.version}"

    def get_absolute_url(self) -> str:
        return reverse("rereview", args=[self.pk])


class Tally(models.Model):
    """A finished review's figures with the judges' work counted in. `judging.tallying` counts them."""

    review = models.OneToOneField(Review, models.CASCADE, primary_key=True, related_name="tally")
    summary: ValueField[Summary] = ValueField(Summary)
    stale = models.BooleanField(default=False)  # waiting to be recounted
    updated_at = models.DateTimeField()
    basis: ValueField[Basis] = ValueField(Basis)
    detail: ValueField[Detail] = ValueField(Detail)

    def __str__(self) -> str:
        return str(self.review)
