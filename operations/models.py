from django.db import models


class Installation(models.Model):
    """One row, by which a machine that joins can tell that it shares the others' key and files."""

    key_digest = models.CharField(max_length=64)
    marker = models.CharField(max_length=100)  # the name of a file in the storage

    def __str__(self) -> str:
        return self.marker
