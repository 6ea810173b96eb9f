from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _


class User(AbstractUser):
    """Roles are per contest. `is_staff` only opens the admin, to those who may organise."""

    language = models.CharField(_("language"), max_length=10, choices=settings.LANGUAGES, default="en")

    def __str__(self) -> str:
        return self.get_full_name() or self.username


class Letter(models.Model):
    """Mail that is still to be sent. Keeping it here lets it outlast a mail server's outage."""

    to = models.EmailField()
    subject = models.TextField()
    body = models.TextField()

    def __str__(self) -> str:
        return self.subject
