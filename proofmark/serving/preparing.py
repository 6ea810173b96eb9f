"""What must be true before the service starts."""

import os
import socket

from proofmark.environment import start_django
from reviews.model.endpoint import Endpoint


def prepare(listener: socket.socket | None, new_key: bool = False) -> None:
    """Check the settings, and bring the database and the presets up to date."""
    Endpoint()
    if listener and not os.environ.get("PROOFMARK_URL"):
        os.environ["PROOFMARK_URL"] = _address_of(listener)
    start_django()

    from operations.installation import bring_up_to_date

    bring_up_to_date(new_key)


def _address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
