"""The first account of an installation, which only someone who can read the server's output may make."""

import secrets
from datetime import timedelta

from django.core import signing
from django.db import transaction

from accounts.models import User
from values.messages import Refusal, say

LIFETIME = timedelta(days=1)
_SALT = "accounts.first_run"


def is_first_run() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def new_first_run_token() -> str:
    return signing.TimestampSigner(salt=_SALT).sign(secrets.token_hex(4))


def opens_first_run(token: str) -> bool:
    try:
        signing.TimestampSigner(salt=_SALT).unsign(token, max_age=LIFETIME)
    except signing.BadSignature:
        return False
    return is_first_run()


@transaction.atomic
def make_first_organiser(user: User) -> None:
    if not is_first_run():
        raise Refusal(say("The first organiser has already been made. Sign in instead."))
    user.is_staff = user.is_superuser = True
    user.save()
