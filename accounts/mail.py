"""Plain-text mail, in each reader's language, sent by a worker."""

import logging
from collections.abc import Iterable

from django.conf import settings
from django.core.mail import send_mail
from django.utils import translation

from accounts.models import Letter, User
from jobs.queueing import Lease, TryLater, task
from values.messages import Text

log = logging.getLogger(__name__)


def notify(users: Iterable[User], subject: Text, body: Text, path: str) -> None:
    """`path` is the page on which the reader can act."""
    for user in users:
        if user.email:
            with translation.override(user.language):
                post(user.email, str(subject), f"{body}\n\n{settings.SITE_URL}{path}\n")


def post(to: str, subject: str, body: str) -> None:
    letter = Letter.objects.create(to=to, subject=" ".join(subject.split()), body=body)
    deliver.enqueue(letter.pk, lane=0)


def _discard(letter_id: int, reason: Text) -> None:
    log.error("A letter could not be sent: %s", reason)
    Letter.objects.filter(pk=letter_id).delete()


@task("fetch", tries=120, give_up=_discard)
def deliver(lease: Lease) -> None:
    letter = Letter.objects.get(pk=lease.job.subject)
    try:
        send_mail(letter.subject, letter.body, None, [letter.to])
    except OSError as error:
        raise TryLater(str(error)) from error
    with lease.finishing():
        letter.delete()
