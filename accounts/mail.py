"""Plain-text mail, in each reader's language, sent by a worker."""

import logging
from collections.abc import Iterable
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import send_mail
from django.utils import translation
from pydantic_settings import SettingsConfigDict

from accounts.models import Letter, User
from jobs.models import Job
from jobs.queueing import Lease, TryLater, task
from values.messages import Text
from values.options import Options

log = logging.getLogger(__name__)


class MailOptions(Options):
    model_config = SettingsConfigDict(env_prefix="PROOFMARK_MAIL_")

    sender: str = ""


def sender() -> str:
    """Most mail servers accept only the address of the account that signs in to them."""
    account = settings.EMAIL_HOST_USER or ""
    usual = account if "@" in account else f"proofmark@{urlsplit(settings.SITE_URL).hostname}"
    return MailOptions().sender or usual


def has_mail_server() -> bool:
    return not settings.EMAIL_BACKEND.endswith(("filebased.EmailBackend", "console.EmailBackend"))


def stuck_letters() -> int:
    return Job.objects.filter(task=deliver.name, tries__gt=1).count()


def notify(users: Iterable[User], subject: Text, body: Text, path: str) -> None:
    """`path` is the page on which the reader can act."""
    for user in users:
        if user.email:
            with translation.override(user.language):
                post(user.email, str(subject), f"{body}\n\n{settings.SITE_URL}{path}\n")


def post(to: str, subject: str, body: str) -> None:
    post_all([Letter(to=to, subject=subject, body=body)])


def post_all(letters: list[Letter], lane: int = 0) -> None:
    """A large batch takes a lane of its own, so that nobody's password reset waits behind it."""
    for letter in letters:
        letter.subject = " ".join(letter.subject.split())
    deliver.enqueue_all([letter.pk for letter in Letter.objects.bulk_create(letters)], lane)


def _discard(letter_id: int, reason: Text) -> None:
    log.error("A letter could not be sent: %s", reason)
    Letter.objects.filter(pk=letter_id).delete()


@task("fetch", tries=120, give_up=_discard)
def deliver(lease: Lease) -> None:
    letter = Letter.objects.get(pk=lease.job.subject)
    try:
        send_mail(letter.subject, letter.body, sender(), [letter.to])
    except OSError as error:
        raise TryLater(str(error)) from error
    with lease.finishing():
        letter.delete()
