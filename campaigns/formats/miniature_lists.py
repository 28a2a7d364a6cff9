"""A list of miniatures, as people type one or keep it in a spreadsheet."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from campaigns.formats import limits
from campaigns.formats.listed import Unreadable
from campaigns.formats.sheet import is_total, label
from campaigns.formats.text import is_remark, lines_of
from campaigns.formats.workbook import HEADER_WITHIN, Grid, grid_of_lines, is_workbook, sheets_of

FILE_BYTES = 2**20
MOST_ROWS = 2000
MOST_OF_A_CHASSIS = 999

# The likeliest first.
NAMES = ("chassis", "mech", "battlemech", "unit", "unitname", "miniature", "mini", "name", "design", "model")
COUNTS = ("count", "quantity", "qty", "owned", "copies", "amount", "number", "howmany", "total", "models", "minis")
_BULLET = re.compile(r"[-*•–]\s+|\d+[.)]\s+")
_COUNTED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<count>\d+)\s*(?:[x×*]\s|[×*,;:|\t]|\s)\s*(?P<name>.*[^\W\d].*)",
        r"(?P<name>.+?)\s*(?:\s[x×*]|[×,;:=|\t]|\s[-–])\s*(?P<count>\d+)x?",
        r"(?P<name>.+?)\s*[(\[]\s*[x×]?\s*(?P<count>\d{1,3})\s*[x×]?\s*[)\]]",
        r"(?P<name>.+?)\s+(?P<count>\d{1,2})x?",
    )
]
_WHOLE = re.compile(r"[x×]?\s*(\d+)(?:[.,]0{1,2})?\s*[x×]?", re.IGNORECASE)


class Miniatures(NamedTuple):
    name: str
    number: int


def _checked(line: int, name: str, count: str) -> Miniatures:
    whole = _WHOLE.fullmatch(count.strip() or "1") if len(count) < 20 else None
    if not whole or int(whole[1]) > MOST_OF_A_CHASSIS:
        raise Unreadable(f"Line {line} counts “{count[:20]}”. Give a whole number from 0 to {MOST_OF_A_CHASSIS}.")
    name = " ".join("".join(each if each.isprintable() else " " for each in name).split()).strip(" ,;")
    if len(name) > limits.NAME:
        raise Unreadable(f"Line {line} is too long for the name of a chassis. Give each chassis a line.")
    if not any(letter.isalpha() for letter in name):
        raise Unreadable(f"Line {line} names no chassis. Write it as “2 Atlas”.")
    return Miniatures(name, int(whole[1]))


def _typed(line: int, text: str) -> Miniatures:
    if len(text) <= 2 * limits.NAME:
        text = text[bullet.end() :] if (bullet := _BULLET.match(text)) else text
        for pattern in _COUNTED:
            if found := pattern.fullmatch(text):
                return _checked(line, found["name"], found["count"])
    return _checked(line, text, "")


def _column(cells: list[str], labels: tuple[str, ...]) -> int | None:
    header = [label(cell) for cell in cells]
    return next((header.index(each) for each in labels if each in header), None)


def _score(cells: list[str]) -> int:
    return sum(_column(cells, labels) is not None for labels in (NAMES, COUNTS)) if len(cells) > 1 else 0


def _header(grid: Grid) -> int | None:
    top = [cells for _, cells in grid.rows[:HEADER_WITHIN]]
    found = [place for place, cells in enumerate(top) if _column(cells, NAMES) is not None]
    return max(found, key=lambda place: _score(top[place]), default=None)


def _under_header(grid: Grid, start: int) -> Iterator[Miniatures]:
    header = grid.rows[start][1]
    names, counts = _column(header, NAMES) or 0, _column(header, COUNTS)
    for line, cells in grid.rows[start + 1 :]:
        first, padded = next(filter(None, cells)), [*cells, *[""] * len(header)]
        if cells == header or is_remark(first) or is_total(first) or not padded[names]:
            continue
        yield _typed(line, padded[names]) if counts is None else _checked(line, padded[names], padded[counts])


def _without_header(grid: Grid) -> Iterator[Miniatures]:
    for line, row in grid.rows:
        cells = [cell for cell in row if cell]
        if is_remark(cells[0]) or is_total(cells[0]) or (len(cells) == 1 and cells[0].endswith(":")):
            continue
        counts = [cell for cell in cells if not any(letter.isalpha() for letter in cell) or _WHOLE.fullmatch(cell)]
        names = [cell for cell in cells if cell not in counts]
        if len(counts) > 1 or (counts and len(names) != 1):
            raise Unreadable(
                f"Line {line} has more or less than a chassis and a count. Head the columns Chassis and Count."
            )
        # A row with no count is one name, or a list: "2 Atlas, Locust".
        yield from [_checked(line, names[0], counts[0])] if counts else (_typed(line, name) for name in names)


def read_miniatures(content: bytes) -> list[Miniatures]:
    """In their order, and without those that count none."""
    if len(content) > FILE_BYTES:
        raise Unreadable("It is larger than the limit of 1 MB. Save only the sheet of miniatures.")
    grids = sheets_of(content) if is_workbook(content) else [grid_of_lines(lines_of(content), _score)]
    grid = next((each for each in grids if _header(each) is not None), grids[0])
    if len(grid.rows) > MOST_ROWS + HEADER_WITHIN:
        raise Unreadable(f"It has more than the limit of {MOST_ROWS:,} rows. Give each chassis one, with a count.")
    if grid.rows and grid.rows[0][1][0].startswith(("<", "{")):
        raise Unreadable("It is not a list or a spreadsheet. Write a line for each chassis, such as “2 Atlas”.")
    start = _header(grid)
    return [each for each in (_without_header(grid) if start is None else _under_header(grid, start)) if each.number]
