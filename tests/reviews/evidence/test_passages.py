import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reviews.evidence.passages import MAX_CHARS, cut_code, cut_document

WORK = "total = combine(total, next_part_of_the_work())"


def edges(cut, text):
    lines = text.split("\n")
    return [(lines[start].strip(), lines[stop - 1].strip()) for start, stop, _ in cut(lines)]


def body(indent, lines=12):
    return f"{' ' * indent}{WORK}\n" * lines


def test_a_definition_keeps_its_comment_and_decorator_and_leaves_the_imports():
    text = (
        f"# Copyright\n\nimport os\nfrom a import (\n    b,\n)\n\n# Why\n@cached\ndef one():\n{body(4)}"
        f'    return """\nflush left\n"""\n\ndef two(\n    a,\n):\n{body(4)}    return 2\n'
    )
    assert edges(cut_code, text) == [("# Why", '"""'), ("def two(", "return 2")]


def test_braces_on_their_own_lines_stay_with_their_function():
    text = f"#include <a.h>\n\nint one()\n{{\n{body(2)}}}\n\n/* Two. */\nint two()\n{{\n{body(2)}}}\n"
    assert edges(cut_code, text) == [("int one()", "}"), ("/* Two. */", "}")]


def test_a_long_class_gives_way_to_its_methods():
    methods = "".join(f"    def m{n}(self):\n{body(8, 25)}        return {n}\n\n" for n in range(3))
    assert edges(cut_code, f"class Big:\n{methods}") == [
        ("class Big:", "return 0"),
        ("def m1(self):", "return 1"),
        ("def m2(self):", "return 2"),
    ]


def test_a_document_is_cut_at_headings_but_not_inside_a_code_block():
    text = f"# Title\n\n## One\n{body(0)}```sh\n# a comment\n```\n\nTwo\n---\n{body(0)}End."
    assert edges(cut_document, text) == [("# Title", "```"), ("Two", "End.")]


@pytest.mark.parametrize("cut", [cut_code, cut_document])
@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(["", "def a():", "  b", "    " + "c" * 900, "}", '"""', "# d", "==="])))
def test_passages_are_bounded_and_hold_each_line_of_work_once(cut, lines):
    passages = cut(lines)
    held = [line for start, stop, _ in passages for line in range(start, stop)]
    assert held == sorted(set(held))
    assert {number for number, line in enumerate(lines) if "c" in line} <= set(held)
    assert all(len("\n".join(lines[start:stop])) <= MAX_CHARS for start, stop, _ in passages)
