import io
import re
import zipfile

import pytest
from openpyxl import Workbook

from campaigns.formats import limits
from campaigns.formats.listed import Unreadable
from campaigns.formats.workbook import grid_of_lines, sheets_of


def workbook(*sheets):
    book, file = Workbook(write_only=True), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def edited(content, part, pattern, replacement):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(pattern, replacement, old.read(name)) if name == part else old.read(name))
    return file.getvalue()


@pytest.mark.parametrize(("limit", "most"), [("CELLS", 6), ("CELL_TEXT", 27)])
def test_the_limits_count_all_sheets_together(monkeypatch, limit, most):
    monkeypatch.setattr(limits, limit, most)
    rows = [["Unit", "Pilot"], [None, None]]
    assert len(sheets_of(workbook(rows, rows, rows))) == 3
    with pytest.raises(Unreadable, match=r"more than the limit of .* cells"):
        sheets_of(workbook(rows, rows, rows, rows))


def test_pasted_cells_have_the_same_limit():
    with pytest.raises(Unreadable, match="limit of 250,000 cells, or of 5,000,000 characters"):
        grid_of_lines([",".join(["x" * 400] * 100)] * 126, len)


@pytest.mark.parametrize(
    ("part", "pattern", "replacement"),
    [("xl/_rels/workbook.xml.rels", rb"sheet2\.xml", b"sheet1.xml"), ("xl/workbook.xml", b"rId2", b"rId1")],
)
def test_sheets_that_share_one_part_are_refused(part, pattern, replacement):
    with pytest.raises(Unreadable, match="sheets repeat one another's cells"):
        sheets_of(edited(workbook([["Unit"]], [["Pilot"]]), part, pattern, replacement))


def test_a_quoted_cell_runs_over_many_lines_and_is_kept_as_typed():
    note = "\n".join(["It’s a long, long story."] * 30)
    grid = grid_of_lines(f'Unit,Notes\nAtlas,"{note}"\nWasp,'.split("\n"), len)
    assert ([line for line, _ in grid.rows], grid.verbatim) == ([1, 2, 32], {(2, 1): note})
    assert sheets_of(workbook([["Atlas", note]]))[0].verbatim == {(1, 1): note}


def test_a_stray_quote_swallows_no_rows():
    grid = grid_of_lines(["Unit,Pilot", 'Atlas,"Ace', "Wasp,Bo", 'Flea,"Doc'], len)
    assert [cells[0] for _, cells in grid.rows] == ["Unit", "Atlas", "Wasp", "Flea"]
