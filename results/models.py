from fractions import Fraction
from functools import cached_property
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from contests.models import Contest
from entries.models import Entry
from judging.figures import Score
from judging.models import Policy
from results.rulings import Rulings
from reviews.models import Review
from reviews.report import Report
from standards.points import Points
from standards.scoring import Range
from values.fields import ValueField

PERSON = settings.AUTH_USER_MODEL


class PublicationQuerySet(models.QuerySet["Publication"]):
    def released(self) -> Self:
        return self.filter(released_at__lte=timezone.now())


class Publication(models.Model):
    """One published version of a contest's results. It copies whatever could change afterwards."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="publications")
    number = models.PositiveIntegerField(_("version"))
    contest_name = models.CharField(max_length=200)
    average = models.CharField(max_length=10, choices=Policy.Average)
    tie_break = models.CharField(max_length=10, choices=Policy.TieBreak)
    has_final = models.BooleanField()
    note = models.TextField(_("note"), blank=True)
    released_at = models.DateTimeField(_("released"))
    appeals_until = models.DateTimeField(_("appeals close"), null=True)
    public = models.BooleanField(_("public leaderboard"), default=False)
    by = models.ForeignKey(PERSON, models.SET_NULL, null=True, related_name="+")

    objects = PublicationQuerySet.as_manager()

    class Meta:
        ordering = ["contest_id", "-number"]
        constraints = [models.UniqueConstraint(fields=["contest", "number"], name="one_publication_a_number")]

    def __str__(self) -> str:
        return f"{self.contest_name} · v{self.number}"

    @property
    def embargoed(self) -> bool:
        return timezone.now() < self.released_at

    @property
    def superseded(self) -> bool:
        return Publication.objects.released().filter(contest=self.contest_id, number__gt=self.number).exists()

    @property
    def takes_appeals(self) -> bool:
        return self.appeals_until is not None and self.released_at <= timezone.now() <= self.appeals_until


class ResultQuerySet(models.QuerySet["Result"]):
    def released(self) -> Self:
        return self.filter(publication__released_at__lte=timezone.now())


class Result(models.Model):
    """An entry in a published version."""

    publication = models.ForeignKey(Publication, models.CASCADE, related_name="results")
    entry = models.ForeignKey(Entry, models.RESTRICT, related_name="results")
    review = models.ForeignKey(Review, models.RESTRICT, related_name="+")
    team_name = models.CharField(max_length=200)
    track_name = models.CharField(max_length=200)
    track_position = models.PositiveIntegerField()
    rank = models.PositiveIntegerField()
    shared = models.BooleanField()
    total: ValueField[Range] = ValueField(Score)
    out_of: ValueField[Fraction] = ValueField(Points)
    to_announce = models.BooleanField()
    rulings: ValueField[Rulings] = ValueField(Rulings)

    objects = ResultQuerySet.as_manager()

    class Meta:
        ordering = ["-publication_id", "track_position", "rank", "entry_id"]
        constraints = [models.UniqueConstraint(fields=["publication", "entry"], name="one_result_an_entry")]

    def __str__(self) -> str:
        return self.team_name

    def get_absolute_url(self) -> str:
        return reverse("result", args=[self.pk])

    @cached_property
    def machine_report(self) -> Report:
        report = self.review.report
        assert report
        return report


class Appeal(models.Model):
    result = models.ForeignKey(Result, models.CASCADE, related_name="appeals")
    key = models.CharField(max_length=12)
    dimension = models.TextField()
    criterion = models.TextField()
    grounds = models.TextField(_("grounds"))
    by = models.ForeignKey(PERSON, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    answer = models.TextField(_("answer"), blank=True)
    points: ValueField[Fraction | None] = ValueField(Points, null=True)  # None unless it was corrected
    answered_by = models.ForeignKey(PERSON, models.SET_NULL, null=True, related_name="+")
    answered_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["result", "key"], name="one_appeal_a_criterion")]

    def __str__(self) -> str:
        return f"{self.result}: {self.criterion}"

    def get_absolute_url(self) -> str:
        return reverse("appeal", args=[self.pk])
