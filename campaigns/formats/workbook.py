"""A spreadsheet's cells as text: from an XLSX workbook, or from CSV and pasted cells."""

import io
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from itertools import islice

from campaigns.formats.archives import checked_zip
from campaigns.formats.cells import tidy
from campaigns.formats.guarded import unguarded
from campaigns.formats.listed import Unreadable
from campaigns.formats.sheet import DELIMITERS, LINES_IN_A_ROW, cells_in

UNPACKED_BYTES = 20 * 2**20
MOST_SHEETS = 40
MOST_ROWS = 5000
MOST_COLUMNS = 100
LONGEST_CELL = 400
# Rows that may stand above the header, not counting blank ones.
HEADER_WITHIN = 30

# A row's number in its sheet or file, and its cells.
Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Grid:
    """Blank rows are left out."""

    name: str
    rows: list[Row]


def _cleaned(cells: list[str]) -> list[str]:
    """Writers put an apostrophe before text that would run as a formula, or turn into a date."""
    texts = [tidy(cell[:LONGEST_CELL].replace("\0", "")) for cell in cells[:MOST_COLUMNS]]
    while texts and not texts[-1]:
        texts.pop()
    return [unguarded(text) for text in texts]


def _split(lines: list[str], delimiter: str, most: int) -> list[Row]:
    """A quoted cell may run over several lines, but a stray quote must not swallow the rows below."""
    rows: list[Row] = []
    place = 0
    while place < len(lines) and len(rows) < most:
        longest = LINES_IN_A_ROW if lines[place].count('"') % 2 else 1
        tries = ((cells_in("\n".join(lines[place : place + n]), delimiter), n) for n in range(1, longest + 1))
        cells, length = next(((c, n) for c, n in tries if c is not None), (lines[place].split(delimiter), 1))
        if cleaned := _cleaned(cells):
            rows.append((place + 1, cleaned))
        place += length
    return rows


def grid_of_lines(lines: list[str], score: Callable[[list[str]], int]) -> Grid:
    """The delimiter is the one that gives the best header by `score`, or else the most rows of several cells."""

    def merit(delimiter: str) -> tuple[int, int, bool]:
        rows = [cells for _, cells in _split(lines, delimiter, HEADER_WITHIN)]
        return max(map(score, rows), default=0), sum(len(cells) > 1 for cells in rows), delimiter == "\t"

    return Grid("", _split(lines, max(DELIMITERS, key=merit), MOST_ROWS))


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04") and b"xl/workbook.xml" in content


def _text(value: object) -> str:
    if isinstance(value, date):
        return f"{value.year:04}-{value.month:02}-{value.day:02}"
    if isinstance(value, float):
        # Four places, so that 2.125 is not taken for 2,125.
        return str(int(value)) if value.is_integer() else f"{value:.4f}"
    return "" if value is None else str(value)


def _grids(content: bytes, most_rows: int) -> list[Grid]:
    # It takes a fifth of a second to load, which few requests need.
    from openpyxl import load_workbook

    book, grids = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False), []
    for sheet in [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"][:MOST_SHEETS]:
        # Some writers state the wrong size.
        sheet.reset_dimensions()
        values = enumerate(islice(sheet.iter_rows(values_only=True), most_rows), 1)
        rows = ((line, _cleaned([_text(value) for value in row[:MOST_COLUMNS]])) for line, row in values)
        grids.append(Grid(tidy(sheet.title), [row for row in rows if row[1]]))
    return [grid for grid in grids if grid.rows]


def sheets_of(content: bytes, most_rows: int = MOST_ROWS) -> list[Grid]:
    """The visible sheets that hold anything, each as far as row `most_rows`."""
    with checked_zip(content) as archive:
        parts = (part for part in archive.infolist() if not part.filename.startswith("xl/media/"))
        if sum(part.file_size for part in parts) > UNPACKED_BYTES:
            raise Unreadable(f"It unpacks to more than {UNPACKED_BYTES // 2**20} MB. Paste its cells instead.")
    try:
        with warnings.catch_warnings(action="ignore"):
            grids = _grids(content, most_rows)
    except Exception:
        raise Unreadable("It is a damaged workbook. Save it again as XLSX or CSV, or paste its cells.") from None
    if not grids:
        raise Unreadable("It is empty.")
    return grids
