import io
import zipfile

import pytest
from openpyxl import Workbook

from standards.draft import read_draft
from standards.files import source_of
from standards.problems import Faulty

CLEAN = """
## Code (10 pts)
1. Tests, unit (2.5 pts)
   - a | b
2. Style (7.5 pts)
## Docs (5 pts)
1. Guide (5 pts)
"""


def read(name, data):
    return read_draft(source_of(name, data)).outline.dimensions


def workbook(*sheets, number_format="General"):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        for cell in sheet["C"]:
            cell.number_format = number_format
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        'dimension,criterion,points,notes\nCode,"Tests, unit",2.5,a | b\nCode,Style,7.5\nDocs,Guide,5.0E+00',
        "sep=;\r\nOur rubric;;\r\n\r\nDIMENSION;Criteria;Max points;Description\r\n"
        "Code;Tests, unit;2,5;a | b\r\n;;;\r\n;Style;7,5;\r\nDocs;Guide;5.0;\r\nTotal;;15;",
        "序号\t分值（分）\t评审维度\t评分项\t评分标准\n1\t２.５分\tCode\tTests, unit\ta | b\n"
        "2\t5\tDocs\tGuide\n3\t7.5\tCode\tStyle",
        'Category,Item,Pts,Details\nCode,,10\n,"Tests,\nunit",2.5,a | b\n,Style,7.5\nDocs (5 pts),Guide,5',
    ],
)
def test_a_table_reads_like_the_markdown_that_it_stands_for(text):
    assert read("a.CSV", text.encode("utf-8-sig")) == read("a.md", CLEAN.encode())


def test_a_workbook_with_merged_cells_reads_the_same():
    rows = [
        ["Our rubric"],
        [],
        ["Dimension", "Criterion", "Points", "Notes"],
        ["Code", "Tests, unit", 2.5, "a | b"],
        [None, "Style", "7.5"],
        ["Docs", "Guide", 5],
    ]
    assert read("a.xlsx", workbook([["Read me"]], rows)) == read("a.md", CLEAN.encode())


def test_cells_shown_as_percentages_are_read_as_shown():
    rows = [["维度", "评分项", "权重"], ["A", "x", 0.07], ["B", "y", 0.93]]
    assert [each.max for each in read("a.xlsx", workbook(rows, number_format="0%"))] == [7, 93]


def test_columns_for_weights_and_levels_are_kept():
    text = "Dimension,Criterion,Points,Weight,Good (4),Poor (0-1)\nCode,Tests,4,1.5,Thorough,Few"
    [code] = read("a.csv", text.encode())
    assert code.weight == 1.5
    assert [(level.label, level.high) for level in code.criteria[0].levels] == [("Good", 4), ("Poor", 1)]
    assert "Thorough" in code.criteria[0].description


def bomb():
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(22 * 1024 * 1024))
    return saved.getvalue()


HEADER = b"Dimension,Criterion,Points\n"
SHEET = [["Dimension", "Points"], ["A", 1]]


@pytest.mark.parametrize(
    ("name", "data", "line", "words"),
    [
        ("a.csv", HEADER + b"A,x,1\n\nA,y,", 4, "“y” has no points"),
        ("a.csv", HEADER + b"A,x,five", 2, "“five” where a number belongs"),
        ("a.csv", HEADER + b'A,x,"1,000"', 2, "where a number belongs"),
        ("a.csv", HEADER + b"A,x,2,5", 2, "more cells"),
        ("a.csv", HEADER + b",x,1", 2, "no dimension"),
        ("a.csv", HEADER + b"A,,3\n,x,1", 2, "add up to 1"),
        ("a.csv", b"Dimension,Points,Score\nA,1,2", 1, "mean the same"),
        ("a.csv", HEADER + b'A,x,1\nA,"y,1\nA,z,1', 4, "quotation marks"),
        ("a.csv", b"A,x,1", 0, "No header row"),
        ("a.xlsx", b"not a workbook", 0, "not an Excel workbook"),
        ("a.xlsx", lambda: workbook(SHEET, SHEET), 0, "Several sheets"),
        ("a.xlsx", bomb, 0, "at most"),
        ("a.docx", b"PK", 0, "Save it as"),
    ],
)
def test_a_table_that_cannot_be_trusted_is_refused_by_row(name, data, line, words):
    with pytest.raises(Faulty, match=words) as raised:
        read(name, data() if callable(data) else data)
    assert raised.value.problems[0].line == line
