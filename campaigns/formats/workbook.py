"""A spreadsheet's cells as text: from an XLSX workbook, or from CSV and pasted cells."""

import io
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import islice
from pathlib import PurePosixPath
from zipfile import ZipFile

from campaigns.formats import limits
from campaigns.formats.archives import checked_zip
from campaigns.formats.cells import tidy
from campaigns.formats.guarded import unguarded
from campaigns.formats.listed import Unreadable
from campaigns.formats.sheet import cells_in, delimiter_of
from campaigns.formats.xml import parse_xml

UNPACKED_BYTES = 20 * 2**20
MOST_SHEETS = 40
MOST_ROWS = 5000
MOST_COLUMNS = 100
LONGEST_CELL = 400
LONGEST_PROSE = 5000
# Rows that may stand above the header, not counting blank ones.
HEADER_WITHIN = 30

# A row's number in its sheet or file, and its cells.
Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Grid:
    """Blank rows are left out."""

    name: str
    rows: list[Row]
    # By row number and column, each cell that `rows` holds shortened or tidied, as it was typed.
    verbatim: dict[tuple[int, int], str] = field(default_factory=dict, compare=False)


def _cleaned(cells: list[str]) -> list[str]:
    """Writers put an apostrophe before text that would run as a formula, or turn into a date."""
    texts = [tidy(cell[:LONGEST_CELL].replace("\0", "")) for cell in cells[:MOST_COLUMNS]]
    while texts and not texts[-1]:
        texts.pop()
    return [unguarded(text) for text in texts]


class _CellCounter:
    """Counts the cells of one file, in all its sheets, against the limits."""

    def __init__(self) -> None:
        self.cells = self.text = 0

    def grid(self, name: str, rows: Iterable[Row]) -> Grid:
        grid = Grid(name, [])
        for line, cells in rows:
            if not (cleaned := _cleaned(cells)):
                continue
            typed = [unguarded(cell[: LONGEST_PROSE + 1].replace("\0", "").strip()) for cell in cells[: len(cleaned)]]
            self._spend(typed)
            grid.rows.append((line, cleaned))
            grid.verbatim.update({(line, place): text for place, text in enumerate(typed) if text != cleaned[place]})
            if len(grid.rows) == MOST_ROWS:
                break
        return grid

    def _spend(self, cells: list[str]) -> None:
        self.cells += len(cells)
        self.text += sum(map(len, cells))
        if self.cells > limits.CELLS or self.text > limits.CELL_TEXT:
            raise Unreadable(
                f"It holds more than the limit of {limits.CELLS:,} cells, or of {limits.CELL_TEXT:,} characters in "
                "them. Save only the sheet of units, or paste its cells."
            )


def _split(lines: list[str], delimiter: str) -> Iterator[Row]:
    """A quoted cell may run over several lines, but a stray quote must not swallow the rows below."""
    place = 0
    while place < len(lines):
        cells, last = cells_in(lines[place], delimiter), place
        if cells is None and lines[place].count('"') % 2:
            last = next((later for later in range(place + 1, len(lines)) if lines[later].count('"') % 2), place)
            if sum(map(len, lines[place : last + 1])) <= limits.LINE:
                cells = cells_in("\n".join(lines[place : last + 1]), delimiter)
        yield place + 1, lines[place].split(delimiter) if cells is None else cells
        place = 1 + (place if cells is None else last)


def grid_of_lines(lines: list[str], score: Callable[[list[str]], int]) -> Grid:
    """`score` says how much a row looks like a header."""
    top = list(islice((line for line in lines if line.strip(',;|\t" ')), HEADER_WITHIN))
    return _CellCounter().grid("", _split(lines, delimiter_of(top, score=score) or "\t"))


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
    counter = _CellCounter()
    for sheet in [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"][:MOST_SHEETS]:
        # Some writers state the wrong size.
        sheet.reset_dimensions()
        values = enumerate(islice(sheet.iter_rows(values_only=True), most_rows), 1)
        rows = ((line, [_text(value) for value in row[:MOST_COLUMNS]]) for line, row in values)
        grids.append(counter.grid(tidy(sheet.title), rows))
    return [grid for grid in grids if grid.rows]


def _repeats_a_sheet(archive: ZipFile) -> bool:
    """No program saves two sheets as one part, which would be read once for each, past the limit on its size."""
    links = parse_xml(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): PurePosixPath(link.get("Target", "")).parts[-2:] for link in links}
    sheets = parse_xml(archive.read("xl/workbook.xml")).iterfind("{*}sheets/*")
    used = [parts.get(link) for sheet in sheets for name, link in sheet.items() if name.endswith("}id") and link]
    return len(set(used)) < len(used)


def sheets_of(content: bytes, most_rows: int = MOST_ROWS) -> list[Grid]:
    """The visible sheets that hold anything, each as far as row `most_rows`."""
    with checked_zip(content) as archive:
        parts = (part for part in archive.infolist() if not part.filename.startswith("xl/media/"))
        if sum(part.file_size for part in parts) > UNPACKED_BYTES:
            raise Unreadable(f"It unpacks to more than {UNPACKED_BYTES // 2**20} MB. Paste its cells instead.")
        try:
            if _repeats_a_sheet(archive):
                raise Unreadable(
                    f"Its sheets repeat one another's cells, which can pass the limit of {limits.CELLS:,} cells "
                    "unseen. Save it again as XLSX or CSV, or paste its cells."
                )
            with warnings.catch_warnings(action="ignore"):
                grids = _grids(content, most_rows)
        except Unreadable:
            raise
        except Exception:
            raise Unreadable("It is a damaged workbook. Save it again as XLSX or CSV, or paste its cells.") from None
    if not grids:
        raise Unreadable("It is empty.")
    return grids
