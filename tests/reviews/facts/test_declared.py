import pytest

from standards.facts import DeclaredFact

FILES = {
    "Docs/A.md": "intro\nTODO: 演示\n",
    "docs/b.md": " \n",
    "docs/demo.mp4": b"\0\0\0",
    "x.txt": "a" * 60 + "!",
}


def declare(facts_of, kind, files, pattern=""):
    return facts_of(FILES, [DeclaredFact(name="mine", kind=kind, files=(files,), pattern=pattern)])["mine"]


@pytest.mark.parametrize(
    ("kind", "files", "pattern", "value"),
    [
        ("exists", "docs/a.MD", "", True),
        ("exists", "docs/b.md", "", False),
        ("exists", "*.mp4", "", True),
        ("count", "docs/", "", 2),
        ("count", "*.py", "", 0),
        ("occurs", "*.md", "^TODO: 演示$", True),
        ("occurs", "*.md", "FIXME", False),
        ("occurs", "docs/", "FIXME", None),
        ("occurs", "*.md", "(", None),
    ],
)
def test_a_standard_declares_facts_as_data(facts_of, kind, files, pattern, value):
    assert declare(facts_of, kind, files, pattern).value == value


def test_a_pattern_cites_the_line_where_it_occurs(facts_of):
    assert [(one.path, one.line) for one in declare(facts_of, "occurs", "*", "TODO").sources] == [
        ("Docs/A.md", 2)
    ]


def test_a_pattern_that_would_never_finish_is_given_up(facts_of):
    fact = declare(facts_of, "occurs", "x.txt", "^(a|aa)+$")
    assert (fact.value, "too long" in str(fact.reason)) == (None, True)
