import json

import pytest

from standards.journey_import import import_journeys
from standards.journeys import Journey
from standards.loading import load_resolution
from values.messages import Refusal

CASE = {"id": "add", "mapsTo": "list", "blocking": True, "severity": "major", "expect": ["A row appears"]}


def imported(*cases):
    return import_journeys(json.dumps(cases).encode("utf-8-sig"))


def test_a_case_may_leave_fields_out_and_spell_them_loosely():
    case = {"category": "Cross-Feature", "steps": "Open it", "expect": "It opens", "mapsTo": None}
    expected = Journey(id="journey-1", category="crossFeature", steps=("Open it",), expect=("It opens",))
    assert imported(case) == [expected]


@pytest.mark.parametrize("route", ["/a?b=1", "a?b=1", "http://localhost:3000/a?b=1", "//example.org/a?b=1"])
def test_a_route_always_stays_within_the_entry(route):
    assert imported(CASE | {"route": route})[0].route == "/a?b=1"


@pytest.mark.parametrize(
    ("cases", "words"),
    [
        ([CASE, CASE], "Two journeys"),
        ([CASE | {"expect": []}], "expects nothing"),
        ([CASE | {"category": "smoke"}], "Journey add: “category” must be one of"),
        (["text"], "list of cases"),
    ],
)
def test_a_case_that_cannot_be_run_is_refused(cases, words):
    with pytest.raises(Refusal, match=words):
        imported(*cases)


def test_a_standard_takes_journeys_from_a_file_beside_it_and_quotas_only_warn(tmp_path):
    (tmp_path / "e2e-cases.json").write_text(json.dumps([CASE, CASE | {"id": "edit", "mapsTo": "REQ-9"}]))
    (tmp_path / "a.md").write_text(
        "---\njourneys: e2e-cases.json\n---\n## App (5 pts)\n1. The list works (5 pts)"
    )
    rubric, warnings = load_resolution(str(tmp_path / "a.md"))
    assert [journey.maps_to for journey in rubric.journeys] == ["The list works", "REQ-9"]
    quotas, blocking, unmapped = map(str, warnings)
    assert "negative (0/2)" in quotas
    assert "core" not in quotas
    assert blocking.endswith("negative.")
    assert unmapped.endswith("edit.")
