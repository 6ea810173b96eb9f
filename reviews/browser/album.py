"""The screenshots of one run, each compared with an earlier submission's."""

import hashlib
import io
import re
from collections.abc import Mapping

from reviews.running.result import Screenshot
from values.messages import Text

NOTICEABLE = 16  # of 255, in any colour
SAME_BELOW = 0.0005  # a caret or a clock


class Album:
    def __init__(self, baseline: Mapping[str, bytes]) -> None:
        self.baseline = baseline
        self.images: dict[str, bytes] = {}
        self.screenshots: list[Screenshot] = []

    def add(self, view: str, caption: Text, image: bytes) -> str:
        name = _file_name(view)
        screenshot = Screenshot(name=name, caption=caption)
        share = changed_share(self.baseline[name], image) if name in self.baseline else None
        if share is not None:
            comparison = "same" if share < SAME_BELOW else "changed"
            screenshot = screenshot.model_copy(
                update={"comparison": comparison, "changed_share": round(share, 4)}
            )
        self.images[name] = image
        self.screenshots.append(screenshot)
        return name


def changed_share(before: bytes, after: bytes) -> float | None:
    """None if the earlier image cannot be read."""
    from PIL import Image, ImageChops

    try:
        old, new = (Image.open(io.BytesIO(image)).convert("RGB") for image in (before, after))
    except OSError:
        return None
    if old.size != new.size:
        return 1
    red, green, blue = ImageChops.difference(old, new).split()
    largest = ImageChops.lighter(red, ImageChops.lighter(green, blue))
    return sum(largest.histogram()[NOTICEABLE:]) / (new.width * new.height)


def _file_name(view: str) -> str:
    """A journey's id is the organiser's own text, and two ids must not share a file."""
    if re.fullmatch(r"[A-Za-z0-9-]{1,60}", view):
        return f"{view}.png"
    return f"view-{hashlib.sha256(view.encode()).hexdigest()[:16]}.png"
