"""Reaching a team's repository: openly, with the team's token, or with the organiser's credential."""

from contextlib import suppress
from urllib.parse import urlsplit

from django.conf import settings
from pydantic import SecretStr

from accounts.sealing import seal, unseal
from contests.models import Contest
from entries.models import Team
from entries.sources.access import Access, Credential
from entries.sources.address import parse_address
from entries.sources.errors import NeedsCredential
from entries.sources.limits import Limits
from entries.sources.pinning import Pin, locate
from values.messages import Refusal, say


def access_with(credential: Credential | None) -> Access:
    return Access(allow=settings.GIT_ALLOW, credential=credential)


def pin_for(
    team: Team, url: str, ref: str, base_branch: str, credential: Credential | None
) -> tuple[Pin, Credential | None]:
    """The pin, and the credential that fetching it will need."""
    address = parse_address(url)
    credential = credential or address.credential
    try:
        return locate(url, access_with(credential), Limits(), ref, base_branch), credential
    except NeedsCredential:
        if credential or not (shared := contests_credential(team.contest, address.url)):
            raise
    _check_ownership(team, address.url, shared)
    return locate(url, access_with(shared), Limits(), ref, base_branch), shared


def seal_credential(credential: Credential | None) -> str:
    return seal(f"{credential.user}\n{credential.token.get_secret_value()}") if credential else ""


def unseal_credential(sealed: str) -> Credential | None:
    if not sealed:
        return None
    user, _, token = unseal(sealed).rpartition("\n")
    return Credential(user=user, token=SecretStr(token))


def contests_credential(contest: Contest, url: str) -> Credential | None:
    """Only for a repository that is known to be the team's own, or to find out whether it is."""
    row = contest.git_credentials.filter(host__iexact=urlsplit(url).netloc).first()
    return Credential(user=row.username, token=SecretStr(unseal(row.sealed_token))) if row else None


def _check_ownership(team: Team, url: str, shared: Credential) -> None:
    """Until the tag is seen, every failure reads the same, so nothing is learned of others' repositories."""
    with suppress(Refusal):
        locate(url, access_with(shared), Limits(), f"refs/tags/{team.proof_tag}")
        return
    raise NeedsCredential(
        say(
            "The repository is private or mistyped. If it is yours, let the account %(account)s read it, "
            "run “git tag %(tag)s && git push origin %(tag)s”, and submit again.",
            account=shared.user,
            tag=team.proof_tag,
        )
    )
