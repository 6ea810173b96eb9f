import secrets
from datetime import datetime, timedelta
from functools import cache
from typing import Self
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from values.fields import ValueField
from values.messages import Text


@cache
def time_zones() -> list[tuple[str, str]]:
    return [(name, name) for name in sorted(available_timezones())]


def new_invitation_code() -> str:
    return secrets.token_hex(16)


class ContestQuerySet(models.QuerySet["Contest"]):
    def visible_to(self, user: User) -> Self:
        return self.where(user, *Role.Kind.values)

    def organised_by(self, user: User) -> Self:
        return self.where(user, Role.Kind.ORGANISER)

    def where(self, user: User, *kinds: str) -> Self:
        """The contests in which the user has one of these roles. A superuser organises them all."""
        if user.is_superuser and Role.Kind.ORGANISER in kinds:
            return self.all()
        return self.filter(pk__in=Role.objects.filter(user=user, kind__in=kinds).values("contest"))


class Contest(models.Model):
    name = models.CharField(_("name"), max_length=200)
    description = models.TextField(
        _("description"), blank=True, help_text=_("Markdown, shown to everyone in it.")
    )
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC", choices=time_zones)
    opens_at = models.DateTimeField(
        _("opens"), null=True, blank=True, help_text=_("Leave empty to open now.")
    )
    closes_at = models.DateTimeField(
        _("closes"), null=True, blank=True, help_text=_("Leave empty for no deadline.")
    )
    grace_minutes = models.PositiveSmallIntegerField(
        _("grace period"),
        default=0,
        help_text=_("Minutes after the deadline in which entries are still accepted."),
    )
    quota = models.PositiveSmallIntegerField(
        _("submissions an entry"),
        default=5,
        validators=[MinValueValidator(1)],
        help_text=_("Failed submissions and dry runs do not count."),
    )
    spending_limit = models.DecimalField(
        _("spending limit"),
        max_digits=12,
        decimal_places=2,
        null=True,
        blank=True,
        validators=[MinValueValidator(0)],
        help_text=_("Reviews pause when the model has cost this much, in the currency of its prices."),
    )
    spent = models.FloatField(default=0, editable=False)
    paused_because: ValueField[Text | None] = ValueField(Text, null=True)

    objects = ContestQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        verbose_name = _("contest")
        verbose_name_plural = _("contests")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("contest", args=[self.pk])

    def clean(self) -> None:
        if self.opens_at and self.closes_at and self.closes_at <= self.opens_at:
            raise ValidationError({"closes_at": _("The contest must close after it opens.")})

    @property
    def bulk_lane(self) -> int:
        """Imports and their mail queue apart from the contest's own work, so that no submission waits."""
        return -self.pk

    @property
    def grace(self) -> timedelta:
        return timedelta(minutes=self.grace_minutes)

    def local_time(self, moment: datetime) -> str:
        """Times are always printed with their zone."""
        return f"{moment.astimezone(ZoneInfo(self.time_zone)):%Y-%m-%d %H:%M:%S} {self.time_zone}"


class TrackQuerySet(models.QuerySet["Track"]):
    def organised_by(self, user: User) -> Self:
        return self.filter(contest__in=Contest.objects.organised_by(user))

    def visible_to(self, user: User) -> Self:
        return self.filter(contest__in=Contest.objects.visible_to(user))


class Track(models.Model):
    contest = models.ForeignKey(Contest, models.CASCADE, related_name="tracks", verbose_name=_("contest"))
    name = models.CharField(_("name"), max_length=200)
    version = models.ForeignKey(
        "standards.StandardVersion", models.PROTECT, related_name="tracks", verbose_name=_("Standard")
    )

    objects = TrackQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["contest", "name"], name="one_track_a_name")]
        verbose_name = _("track")
        verbose_name_plural = _("tracks")

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        """A ranking must never mix versions."""
        entered = Track.objects.filter(pk=self.pk, entries__latest__isnull=False)
        if self.version_id and entered.exclude(version=self.version_id).exists():
            message = _(
                "This track has entries. To change its Standard, review them again under the new one."
            )
            raise ValidationError({"version": message})


class Role(models.Model):
    class Kind(models.TextChoices):
        ORGANISER = "organiser", _("Organiser")
        JUDGE = "judge", _("Judge")
        CONTESTANT = "contestant", _("Contestant")

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="roles", verbose_name=_("contest"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="roles", verbose_name=_("person")
    )
    kind = models.CharField(_("role"), max_length=10, choices=Kind)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["contest", "user", "kind"], name="one_role_a_kind")]
        verbose_name = _("role")
        verbose_name_plural = _("roles")

    def __str__(self) -> str:
        return f"{self.user}: {self.get_kind_display()}"


class GitCredential(models.Model):
    """An organiser's read-only account on a git host, for teams whose repositories are private."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="git_credentials")
    host = models.CharField(_("git host"), max_length=255, help_text=_("Such as git.example.org."))
    username = models.CharField(_("account name"), max_length=200)
    sealed_token = models.TextField(editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["contest", "host"], name="one_credential_a_host")]
        verbose_name = _("git credential")
        verbose_name_plural = _("git credentials")

    def __str__(self) -> str:
        return self.host

    def clean(self) -> None:
        """People paste the host as an address."""
        try:
            parts = urlsplit(self.host if "://" in self.host else f"//{self.host}")
            port = "" if parts.port in (None, 443) else f":{parts.port}"
        except ValueError:
            raise ValidationError({"host": _("That is not the name of a host.")}) from None
        if not parts.hostname or " " in parts.hostname:
            raise ValidationError({"host": _("That is not the name of a host.")})
        self.host = parts.hostname + port


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def visible_to(self, user: User) -> Self:
        return self.filter(contest__in=Contest.objects.organised_by(user))

    def open(self) -> Self:
        return self.filter(used_by=None)


class Invitation(models.Model):
    """Whoever holds the link may accept it. An account's mail address is unverified, and proves nothing."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="invitations")
    kind = models.CharField(_("role"), max_length=10, choices=Role.Kind)
    email = models.EmailField(_("mail address"), blank=True)
    team_id = models.BigIntegerField(null=True, editable=False)  # the imported team that it leads into
    team_name = models.CharField(max_length=200, blank=True, editable=False)
    code = models.CharField(max_length=32, default=new_invitation_code, unique=True, editable=False)
    used_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, editable=False, related_name="+"
    )

    objects = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.email or self.get_kind_display()

    @property
    def single_use(self) -> bool:
        return bool(self.email) or self.kind == Role.Kind.ORGANISER

    @property
    def link(self) -> str:
        return settings.SITE_URL + reverse("invitation", args=[self.code])


class ImportedEntry(models.Model):
    """A row of an organiser's import. It is kept, so that importing the row again changes nothing."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Imported, to be checked")
        SUBMITTED = "submitted", _("Submitted")
        FAILED = "failed", _("Import failed")

    track = models.ForeignKey(Track, models.CASCADE, related_name="imported")
    team_id = models.BigIntegerField()
    team_name = models.CharField(max_length=200)
    url = models.TextField()
    ref = models.TextField(blank=True)
    base_branch = models.TextField(blank=True)
    vouched = models.BooleanField(default=False)  # the organiser says that the repository is the team's
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    imported_at = models.DateTimeField()
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    problem: ValueField[Text | None] = ValueField(Text, null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["track", "team_id"], name="one_import_an_entry")]

    def __str__(self) -> str:
        return self.team_name
