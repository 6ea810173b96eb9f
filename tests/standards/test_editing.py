import pytest

from standards.draft import read_draft
from standards.editing import add_item, set_setting

PROSE = "## 文档（5分）\n"
FILTER = {"key": "文档", "patterns": ["*.md", "!a: b", "no"]}


@pytest.mark.parametrize(
    ("header", "keys"),
    [
        ("", []),
        ("---\n---\n", []),
        ("---\ntitle: 赛道 😀\nfilters:\n# kept\nstep: 1\n---\n", []),
        ("---\nfilters: [{key: a, patterns: b}]\n# kept\n---\n", ["a"]),
        (
            "---\ntitle: 赛道 😀\nfilters:\n    # kept\n    - key: a\n      patterns: b\nstep: 1\n---\n",
            ["a"],
        ),
        ("---\r\nfilters:\r\n- patterns: b # kept\r\n  key: |\r\n    a\r\n---\r\n", ["a"]),
    ],
)
def test_an_item_joins_its_list_and_the_rest_stays(header, keys):
    edited = add_item(header + PROSE, "filters", FILTER)
    filters = read_draft(edited).header.matter.filters
    assert [each.key for each in filters] == [*keys, "文档"]
    assert list(filters[-1].patterns) == FILTER["patterns"]
    assert edited.endswith(PROSE)
    assert all(part in edited for part in ("# kept", "step: 1", "赛道 😀") if part in header)


def test_a_setting_replaces_the_one_of_its_name():
    edited = set_setting(f"---\ntags:\n  - a\n  - b\nstep: 1\n---\n{PROSE}", "tags", ["c"])
    assert edited == f"---\ntags: [c]\nstep: 1\n---\n{PROSE}"
