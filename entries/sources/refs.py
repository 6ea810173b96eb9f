"""What may be named as a ref, and what to say when it is not there."""

import difflib
from collections.abc import Collection

from values.messages import Refusal, say

_SUGGESTIONS = 5
_LONGEST_NAME = 250


def typed_ref(name: str) -> str:
    name = name.strip()
    if name.startswith("-") or not name.isprintable() or len(name) > _LONGEST_NAME:
        raise Refusal(say("%(name)s cannot be the name of a branch, tag or commit.", name=repr(name[:50])))
    return name


def no_such_ref(name: str, known: Collection[str]) -> Refusal:
    return Refusal(
        say(
            "The repository has no branch, tag or commit named %(name)s. The nearest names are: %(names)s.",
            name=name,
            names=nearest(name, known),
        )
    )


def no_such_base(name: str, known: Collection[str]) -> Refusal:
    return Refusal(
        say(
            "The repository has no base branch named %(name)s. Push the code that you started from "
            "to that branch, or name another. The nearest names are: %(names)s.",
            name=name,
            names=nearest(name, known),
        )
    )


def base_is_head(name: str) -> Refusal:
    return Refusal(
        say(
            "The base branch %(name)s is at the same commit as the entry, so there is nothing to compare. "
            "Keep the original code on the base branch, and name the branch that holds your changes.",
            name=name,
        )
    )


def no_commits() -> Refusal:
    return Refusal(say("The repository is empty: it has no commits."))


def nearest(name: str, known: Collection[str]) -> str:
    by_folded = {each.casefold(): each for each in known}
    close = difflib.get_close_matches(name.casefold(), by_folded, _SUGGESTIONS)
    return ", ".join([by_folded[each] for each in close] or list(by_folded.values())[:_SUGGESTIONS]) or "HEAD"
