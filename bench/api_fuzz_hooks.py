"""Steers schemathesis towards rows that exist, and keeps every repository on the loopback git server."""

import os
import zlib
from typing import Any

import schemathesis

IDS = ("id", "contest", "track", "entry", "team", "result", "standard", "version", "publication")


@schemathesis.hook
def before_call(context: Any, case: Any, **options: Any) -> None:
    lands = zlib.crc32(ascii((case.path_parameters, case.query, case.body)).encode()) % 4
    for values in (case.path_parameters, case.query, case.body):
        if isinstance(values, dict):
            if lands:
                values.update({name: 1 for name in IDS if name in values})
            if values.get("url"):
                values["url"] = f"{os.environ['PROOFMARK_GIT_ALLOW']}/{0 if lands else values['url']}"
