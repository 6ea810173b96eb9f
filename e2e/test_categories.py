"""The journeys cover every kind of case, and each says why it is there."""

from importlib import import_module
from pathlib import Path

CATEGORIES = {"core", "negative", "boundary", "cross-feature", "persistence", "ui"}


def journeys():
    """Each browser test's name, with its `journey` mark or None."""
    files = set(Path(__file__).parent.glob("test_*.py")) - {Path(__file__)}
    for file in sorted(files):
        for name, test in vars(import_module(f"e2e.{file.stem}")).items():
            if name.startswith("test_"):
                marks = getattr(test, "pytestmark", [])
                yield name, next((mark for mark in marks if mark.name == "journey"), None)


def test_every_journey_names_what_it_proves():
    assert [name for name, mark in journeys() if not (mark and mark.kwargs.get("proves"))] == []


def test_there_are_journeys_in_all_six_categories_and_no_other():
    assert {mark.args[0] for _, mark in journeys() if mark} == CATEGORIES
