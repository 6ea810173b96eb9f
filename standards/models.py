"""Standards as organisers draft them, their published versions, and the library."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from standards.rubric import Rubric

if TYPE_CHECKING:
    from django.contrib.auth.models import AnonymousUser

    from accounts.models import User


def _within_reach(user: "User | AnonymousUser", owner: str) -> models.Q:
    """An organiser reaches their own rows and the shared ones, which have no owner."""
    if user.is_superuser:
        return models.Q()
    if not user.is_staff:
        return models.Q(pk__in=[])
    return models.Q(**{owner: user}) | models.Q(**{f"{owner}__isnull": True})


class StandardQuerySet(models.QuerySet["Standard"]):
    def visible_to(self, user: "User | AnonymousUser") -> Self:
        return self.filter(_within_reach(user, "owner"))


class Standard(models.Model):
    """A draft. Nothing is judged by it until it is published. A preset has no owner."""

    name = models.CharField(_("name"), max_length=200)
    tags = models.CharField(
        _("category tags"),
        max_length=500,
        blank=True,
        help_text=_("Separated by commas. Leave this empty if the text states its own tags."),
    )
    source = models.TextField(_("text"))
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="standards",
        verbose_name=_("owner"),
    )
    updated_at = models.DateTimeField(_("last saved"), auto_now=True)

    objects = StandardQuerySet.as_manager()

    class Meta:
        ordering = ["name", "pk"]
        verbose_name = _("Standard")
        verbose_name_plural = _("Standards")

    def __str__(self) -> str:
        return self.name

    @property
    def is_preset(self) -> bool:
        return self.owner_id is None


class StandardVersionQuerySet(models.QuerySet["StandardVersion"]):
    def visible_to(self, user: "User | AnonymousUser") -> Self:
        return self.filter(_within_reach(user, "standard__owner"))

    def update(self, **changes: Any) -> int:
        raise TypeError("A published version never changes.")


class StandardVersion(models.Model):
    """One Standard, resolved for one category and frozen. Tracks pin it and reviews name it."""

    standard = models.ForeignKey(Standard, models.PROTECT, related_name="versions")
    tag = models.CharField(_("category tag"), max_length=100)
    number = models.PositiveIntegerField(_("version"))
    source = models.TextField(_("text"))
    rubric_json = models.JSONField()
    published_at = models.DateTimeField(_("published"), auto_now_add=True)
    published_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )

    objects = StandardVersionQuerySet.as_manager()

    class Meta:
        ordering = ["standard_id", "tag", "-number"]
        verbose_name = _("published version")
        verbose_name_plural = _("published versions")
        constraints = [
            models.UniqueConstraint(fields=["standard", "tag", "number"], name="one_version_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.standard} · {self.tag} · v{self.number}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("A published version never changes.")
        super().save(*args, **kwargs)

    @cached_property
    def rubric(self) -> Rubric:
        return Rubric.model_validate(self.rubric_json)


class LibraryItemQuerySet(models.QuerySet["LibraryItem"]):
    def visible_to(self, user: "User | AnonymousUser") -> Self:
        return self.filter(_within_reach(user, "owner"))


class LibraryItem(models.Model):
    """One item in the schema of front matter. A built-in item has no owner, and serves everyone."""

    class Kind(models.TextChoices):
        GUIDELINE = "guidelines", _("Guideline")
        FILTER = "filters", _("File filter")
        CRITERION = "criteria", _("Proof and search terms")
        RULE = "rules", _("Rule")

    kind = models.CharField(_("kind"), max_length=20, choices=Kind)
    key = models.TextField(_("key"))
    category = models.CharField(_("category prefix"), max_length=100, blank=True)
    body = models.JSONField()
    # What Proofmark shipped, so that an upgrade can tell a superuser's edit from its own old text.
    shipped_body = models.JSONField(null=True, blank=True)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="library_items",
        verbose_name=_("owner"),
    )

    objects = LibraryItemQuerySet.as_manager()

    class Meta:
        ordering = ["category", "kind", "key", "pk"]
        verbose_name = _("library item")
        verbose_name_plural = _("library")
        constraints = [
            models.UniqueConstraint(fields=["owner", "kind", "category", "key"], name="one_own_item_a_key"),
            models.UniqueConstraint(
                fields=["kind", "category", "key"],
                condition=models.Q(owner__isnull=True),
                name="one_built_in_item_a_key",
            ),
        ]

    def __str__(self) -> str:
        return self.key
