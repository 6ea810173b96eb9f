"""A row of the permission matrix: a route, and exactly who gets through."""

from collections.abc import Callable
from typing import NamedTuple

ANYONE = frozenset({"visitor", "stranger", "contestant", "rival", "judge", "organiser", "other_organiser"})
SIGNED_IN = ANYONE - {"visitor"}
ORGANISER = frozenset({"organiser"})
STAFF = ORGANISER | {"other_organiser"}
OFFICIALS = ORGANISER | {"judge"}
TEAM = frozenset({"contestant"})  # the owner of `world.review`'s entry
CONTESTANTS = TEAM | {"rival"}
IN_CONTEST = OFFICIALS | CONTESTANTS
NOBODY = frozenset()


class Row(NamedTuple):
    route: str
    allowed: frozenset
    args: Callable = lambda world: []  # may also create what the route needs
    method: str = "get"
    data: Callable = lambda world: {}
