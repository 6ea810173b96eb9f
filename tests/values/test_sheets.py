import io
import zipfile

import pytest
from openpyxl import Workbook

from values.messages import Refusal, say
from values.sheets import read_table

SHEET = "xl/worksheets/sheet1.xml"


def workbook(*rows):
    book, saved = Workbook(), io.BytesIO()
    for row in (["Team"], *rows):
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


def rewritten(data, old, new):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(saved, "w") as copy:
        assert old in source.read(SHEET)
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new) if name == SHEET else source.read(name))
    return saved.getvalue()


def garbled(data):
    start = zipfile.ZipFile(io.BytesIO(data)).getinfo(SHEET).header_offset + 30 + len(SHEET)
    return data[:start] + b"\xff" * 8 + data[start + 8 :]


def rows_of(data):
    return read_table("a.xlsx", io.BytesIO(data), lambda cells: "Team" in cells, say("No header.")).rows


def test_a_long_whole_number_keeps_all_of_its_digits():
    assert rows_of(workbook([202412345678], [202412345679])) == {2: ["202412345678"], 3: ["202412345679"]}


@pytest.mark.parametrize(
    "damage",
    [
        garbled,
        lambda data: rewritten(data, b't="n"', b't="s"'),
        lambda data: rewritten(data, b'<row r="2"', b'<row r="2000000"'),
    ],
    ids=["garbled bytes", "a text that is not there", "a row past Excel's last"],
)
def test_a_damaged_workbook_is_refused(damage):
    with pytest.raises(Refusal, match="damaged"):
        rows_of(damage(workbook([777])))
