"""The demo's sample accounts, with generated passwords that are kept in its home folder."""

import secrets
from typing import NamedTuple

from django.conf import settings
from pydantic import TypeAdapter
from rest_framework.authtoken.models import Token

from accounts.models import User
from values.frozen import Frozen

SAMPLE_ACCOUNTS = {
    "sample-organiser": "organiser",
    "sample-judge": "judge",
    "sample-judge-2": "judge",
    "sample-contestant": "contestant",
}


class Account(Frozen):
    role: str
    username: str
    password: str
    token: str


class Cast(NamedTuple):
    organiser: User
    judges: list[User]
    contestant: User
    roles: dict[User, str]


def cast_of(accounts: list[Account]) -> Cast:
    roles = {User.objects.get(username=account.username): account.role for account in accounts}
    organiser, *judges, contestant = roles
    return Cast(organiser, judges, contestant, roles)


def sample_accounts() -> list[Account]:
    file, shape = settings.HOME / "demo-accounts.json", TypeAdapter(list[Account])
    if file.exists() and User.objects.filter(username__in=SAMPLE_ACCOUNTS).count() == len(SAMPLE_ACCOUNTS):
        return shape.validate_json(file.read_bytes())
    return [_make_account(username, role) for username, role in SAMPLE_ACCOUNTS.items()]


def write_accounts(accounts: list[Account]) -> None:
    draft = settings.HOME / "demo-accounts.draft"
    draft.touch(mode=0o600)
    draft.write_bytes(TypeAdapter(list[Account]).dump_json(accounts, indent=2))
    draft.replace(draft.with_suffix(".json"))


def _make_account(username: str, role: str) -> Account:
    user, _ = User.objects.get_or_create(username=username)
    password = secrets.token_hex(8)
    user.set_password(password)
    user.save()
    token, _ = Token.objects.get_or_create(user=user)
    return Account(role=role, username=username, password=password, token=token.key)
