"""Deleting a contest, and all that was stored for it. Accounts and Standards are not the contest's."""

from collections.abc import Iterator
from contextlib import suppress

from django.core.files.storage import default_storage
from django.db import transaction

from accounts.mail import deliver
from accounts.models import Letter
from contests.models import Contest
from entries.models import contest_folder
from jobs.models import Job


def erase_contest(contest: Contest) -> int:
    """Returns how many files went."""
    contest_id = contest.pk
    with transaction.atomic():
        jobs = Job.objects.filter(lane__in=[contest.pk, contest.bulk_lane])
        Letter.objects.filter(pk__in=jobs.filter(task=deliver.name).values("subject")).delete()
        jobs.delete()  # first, so that no worker can store a result any more
        contest.delete()
    return erase_files(contest_id)


def erase_files(contest_id: int) -> int:
    names = list(_files_under(contest_folder(contest_id)))
    for name in names:
        default_storage.delete(name)
    return len(names)


def _files_under(folder: str) -> Iterator[str]:
    with suppress(FileNotFoundError):
        folders, files = default_storage.listdir(folder)
        yield from (folder + name for name in files)
        for name in folders:
            yield from _files_under(f"{folder}{name}/")
