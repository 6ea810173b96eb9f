from fractions import Fraction

import pytest
from openpyxl import Workbook

from reviews.calibration import macro_f1, spearman
from reviews.calibration_table import Entry, Item, read_scores
from standards.rubric import Criterion, Dimension, Rubric
from values.messages import Refusal

RUBRIC = Rubric(
    dimensions=(
        Dimension(
            name="Code", max=6, criteria=(Criterion(name="错误处理", max=4), Criterion(name="Clear", max=2))
        ),
        Dimension(name="Docs", max=2, criteria=(Criterion(name="Clear", max=2),)),
    )
)
EXPECTED = {
    Entry("作品甲"): {Item(0, 0): Fraction(7, 2), Item(1, 0): 0},
    Entry("b"): {Item(0, 0): 4, Item(): 8},
}
WIDE = "entry,错误处理,Docs / Clear,Total\n作品甲,3.5,0,\nb,4,,8\n"


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "scores.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_scores(path, RUBRIC)

    return read


@pytest.mark.parametrize(
    "content",
    [
        WIDE,
        WIDE.replace("\n", "\r\n").encode("utf-8-sig"),
        WIDE.replace(",", "\t").encode("utf-16"),
        "Marks of 2027\n\nEntry ;错误处理（4分）;docs/clear;TOTAL\n作品甲;3,5;0;n/a\n;;;\nb;４ 分;-;8/8\n",
        "作品,评委,错误处理,Docs / Clear,总分\n作品甲,一,3,0,\n作品甲,二,4,,\nb,一,yes,,8\n",
        "entry,dimension,criterion,score\n作品甲,Code,错误处理,3.5\n,Docs,Clear,no\nb,,错误处理,4\nb,total,,8\n",
    ],
)
def test_a_table_as_people_save_it_gives_the_same_scores(read, content):
    assert read(content) == (EXPECTED, ())


def test_a_workbook_is_read_from_the_sheet_that_has_the_table(tmp_path):
    book = Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in (["entry", "错误处理", "Docs / Clear", "total"], ["作品甲", 3.5, 0], ["b", 4, None, 8]):
        sheet.append(row)
    book.save(tmp_path / "scores.xlsx")
    assert read_scores(tmp_path / "scores.xlsx", RUBRIC).scores == EXPECTED


def test_a_column_that_names_nothing_is_reported(read):
    assert read("entry,Code,Dcos\na,1,2\n").ignored_columns == ("Dcos",)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("entry,Code\na,1\nb,7\n", "row 3: “7” is not a score from 0 to 6."),
        ("entry,Code\na,-1\n", "row 2: “-1” is not a score"),
        ("entry,Code\na,5/10\n", "row 2: “5/10” is not a score"),
        ("entry,Code\na,3,5\n", "row 2: It has more cells than the header."),
        ("entry,Code\na,1\n,2\n", "row 3: It names no entry."),
        ("entry,Clear\na,1\n", "“Clear” is ambiguous"),
        ("entry,criterion,score\na,Speed,1\n", "row 2: The Standard has nothing named “Speed”."),
        ("entry,Speed\na,1\n", "has no scores"),
        ("name,Code\na,1\n", "a column named entry"),
        pytest.param("entry,Code\n" + "a,1\n" * 20_001, "at most 20000 rows", id="too long"),
    ],
)
def test_a_bad_table_is_refused_with_its_row_and_cause(read, content, cause):
    with pytest.raises(Refusal) as caught:
        read(content)
    assert cause in str(caught.value.message)


def test_macro_f1_weighs_both_classes_alike():
    labels = [(True, True)] * 6 + [(False, True)] * 2 + [(True, False), (False, False)]
    assert macro_f1(labels) == pytest.approx((12 / 15 + 2 / 5) / 2)
    assert macro_f1([(True, True)] * 9 + [(False, True)]) == pytest.approx(18 / 19 / 2)
    assert (macro_f1([(True, True)]), macro_f1([])) == (1, None)


def test_rank_correlation_shares_ties_and_is_unknown_without_an_order():
    assert spearman([1, 2, 2, 9], [10, 30, 20, 40]) == pytest.approx(0.9486833)
    assert spearman([1, 2, 3], [90, 5, 4]) == pytest.approx(-1)
    assert (spearman([1], [1]), spearman([1, 2], [5, 5])) == (None, None)
