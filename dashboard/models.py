from django.db import models

from reviews.models import Review
from values.fields import ValueField
from values.messages import Text


class Remark(models.Model):
    """One thing that a finished review says about its Standard, kept apart so that it can be counted."""

    review = models.ForeignKey(Review, models.CASCADE, related_name="+")
    dimension = models.TextField(blank=True)
    criterion = models.TextField(blank=True)
    advice: ValueField[Text | None] = ValueField(Text, null=True)  # None: the criterion was left open

    def __str__(self) -> str:
        return self.criterion
