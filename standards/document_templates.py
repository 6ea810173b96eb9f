"""Fill-in templates of the documents that a category expects from contestants."""

from pathlib import Path

FOLDER = Path(__file__).parent / "data" / "templates"


def templates_for(tag: str) -> dict[str, Path]:
    """By the path that each should have in an entry."""
    if not tag.startswith("track2-ide"):
        return {}
    return {file.relative_to(FOLDER).as_posix(): file for file in sorted(FOLDER.rglob("*.md"))}
