"""The refusals that a caller treats specially. Any other `Refusal` is permanent."""

from values.messages import Refusal


class Unreachable(Refusal):
    """The server did not answer, or not in time. The same request may work later."""


class NeedsCredential(Refusal):
    """The repository is private or mistyped: servers give the same answer for both."""


class Vanished(Refusal):
    """The pinned commit is no longer on the server."""


class TooLarge(Refusal):
    """The source is past one of the limits."""


class Redirected(Refusal):
    """The server pointed to another address, which nobody has checked."""
