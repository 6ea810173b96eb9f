import uuid
from typing import Any, Self

from django.conf import settings
from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from entries.sources.pinning import Pin
from reviews.report import Report
from standards.models import Standard
from standards.rubric import Rubric
from values.fields import ValueField
from values.messages import Text


def unguessable_name(trial: "Trial", filename: str) -> str:
    return f"trials/{uuid.uuid4().hex}.zip"


class TrialQuerySet(models.QuerySet["Trial"]):
    def visible_to(self, user: User) -> Self:
        return self.filter(by=user)


class Trial(models.Model):
    """One repository, reviewed by a draft as it stood. It counts for nothing."""

    class State(models.TextChoices):
        UNDER_WAY = "under_way", _("Under way")
        DONE = "done", _("Reviewed")
        FAILED = "failed", _("Review failed")

    standard = models.ForeignKey(Standard, models.CASCADE, related_name="trials")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    rubric: ValueField[Rubric] = ValueField(Rubric)
    pin: ValueField[Pin] = ValueField(Pin)
    sealed_credential = models.TextField(blank=True)  # emptied as soon as the fetch has ended
    state = models.CharField(max_length=10, choices=State, default=State.UNDER_WAY)
    problem: ValueField[Text | None] = ValueField(Text, null=True)
    report: ValueField[Report | None] = ValueField(Report, null=True)
    snapshot = models.FileField(upload_to=unguessable_name, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = TrialQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.pin.url

    def get_absolute_url(self) -> str:
        return reverse("standard-trial", args=[self.pk])


@receiver(post_delete, sender=Trial)
def delete_snapshot(instance: Trial, **signal: Any) -> None:
    transaction.on_commit(lambda: instance.snapshot.delete(save=False))


class Screenshot(models.Model):
    trial = models.ForeignKey(Trial, models.CASCADE, related_name="screenshots")
    name = models.CharField(max_length=200)
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.name
