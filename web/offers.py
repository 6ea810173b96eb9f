"""What the submission form and the API both take, turned into an `Offer`."""

from collections.abc import Mapping
from typing import Any

from pydantic import SecretStr

from entries.snapshot import Commands
from entries.sources.access import Credential
from entries.submitting import Offer


def offer_from(fields: Mapping[str, Any]) -> Offer:
    token = fields.get("token")
    return Offer(
        url=fields.get("url", ""),
        ref=fields.get("ref", ""),
        base_branch=fields.get("base_branch", ""),
        credential=Credential(user=fields.get("token_user", ""), token=SecretStr(token)) if token else None,
        upload=fields.get("upload"),
        commands=Commands(**{name: fields[name] for name in Commands.model_fields if fields.get(name)}),
        dry_run=fields.get("dry_run", False),
    )
