"""Where shared code lies. Pages read these, and so they are kept clear of numpy."""

from values.frozen import Frozen


class Lines(Frozen):
    path: str
    start: int
    end: int  # inclusive


class Passage(Frozen):
    first: Lines
    second: Lines
