"""A file or a preset's tag becomes a rubric, with no database."""

import os
from functools import cache
from pathlib import Path

from standards.draft import read_draft, read_file
from standards.files import source_of
from standards.front_matter import read_header, split
from standards.library import built_in_library
from standards.limits import StandardLimits
from standards.problems import Faulty, fault
from standards.resolving import Resolution, resolve, tags_of
from standards.rubric import Rubric
from values.messages import Refusal, say
from values.text import fold

PRESET_FOLDER = Path(__file__).parent / "data" / "presets"


@cache
def presets() -> dict[str, str]:
    """The text of each preset, by tag. One text may serve several tags."""
    sources = [path.read_text(encoding="utf-8") for path in sorted(PRESET_FOLDER.glob("*.md"))]
    return {tag: source for source in sources for tag in read_header(split(source).header).matter.tags}


def load_rubric(file_or_preset: str, category: str | None = None) -> Rubric:
    return load_resolution(file_or_preset, category).rubric


def load_resolution(file_or_preset: str, category: str | None = None) -> Resolution:
    path, library = Path(file_or_preset), built_in_library()
    try:
        if file_or_preset in presets() and not path.is_file():
            draft, category = read_draft(presets()[file_or_preset]), category or file_or_preset
        elif os.path.exists(path):  # noqa: PTH110 (unlike Path, it does not raise on an overlong name)
            draft = read_draft(source_of(path.name, read_file(path, StandardLimits())), path.parent)
        else:
            message = say(
                "There is no file or preset “%(name)s”. The presets are %(tags)s.",
                name=file_or_preset,
                tags=", ".join(presets()),
            )
            raise Refusal(message)
        tags = tags_of(draft, library, [fold(category)] if category else [])
        if len(tags) > 1:
            raise fault(
                0, say("This Standard is for %(tags)s. Choose one with --category.", tags=", ".join(tags))
            )
        return resolve(draft, library, tags[0])
    except Faulty as faulty:
        raise faulty.in_file(file_or_preset) from faulty
