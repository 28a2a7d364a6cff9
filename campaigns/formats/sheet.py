"""Rows under a header, as programs and spreadsheets write them."""

import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from campaigns.formats.text import is_remark

DELIMITERS = ",;\t|"
LINES_ABOVE_HEADER = 200
LINES_IN_A_ROW = 10
LONGEST_HEADER = 5000
_NOT_PLAIN = re.compile("[^a-z0-9]+")


def label(text: str) -> str:
    """A header or a keyword without its case, spaces and punctuation."""
    return _NOT_PLAIN.sub("", text.lower())


def cells_in(text: str, delimiter: str) -> list[str] | None:
    """None if its quotes do not pair up."""
    if '"' not in text:
        return text.split(delimiter)
    try:
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True), [])
    except csv.Error:
        return None


def split(text: str, delimiter: str) -> list[str]:
    """One line's cells, without the empty ones at its end."""
    cells = [cell.strip() for cell in cells_in(text, delimiter) or text.split(delimiter)]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def delimiter_of(texts: list[str], among: str = DELIMITERS) -> str:
    """The one that divides the most of these lines, or nothing if none divides half. A comma yields to any other,
    since names and numbers hold commas too."""
    divided = {
        mark: sum(len(split(text[:LONGEST_HEADER], mark)) > 1 for text in texts if mark in text) for mark in among
    }
    best = max(among, key=lambda mark: (divided[mark], mark != ","))
    return best if divided[best] and 2 * divided[best] >= len(texts) - 2 else ""


def is_total(cell: str) -> bool:
    return label(cell[:20]) in ("total", "totals", "sum", "grandtotal")


@dataclass(frozen=True)
class Sheet:
    lines: list[str]
    start: int
    delimiter: str
    header: list[str]

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row with the number of its line. Blank rows, comments and repeats of the header are left out."""
        place = self.start
        while place < len(self.lines):
            cells, length = self._row_at(place)
            first = next((cell for cell in cells if cell.strip()), "")
            if first and not is_remark(first) and not is_total(first) and not self._is_header(cells):
                yield place + 1, cells
            place += length

    def _is_header(self, cells: list[str]) -> bool:
        return len(cells) >= 3 and [label(cell) for cell in cells[:3]] == self.header[:3]

    def _row_at(self, place: int) -> tuple[list[str], int]:
        line = self.lines[place]
        if (cells := cells_in(line, self.delimiter)) is not None:
            return cells, 1
        whole_rows = all(text.count(self.delimiter) == len(self.header) - 1 for text in self.lines[place : place + 2])
        if line.count('"') % 2 and not whole_rows:
            for length in range(2, LINES_IN_A_ROW + 1):
                cells = cells_in("\n".join(self.lines[place : place + length]), self.delimiter)
                if cells is not None and len(cells) == len(self.header):
                    return cells, length
        # MegaMek quotes nothing, so a stray quote is part of a name. It must not swallow the rows below.
        return line.split(self.delimiter), 1


def find_sheet(lines: list[str], recognizes: Callable[[set[str]], bool]) -> Sheet | None:
    for place, line in enumerate(lines[:LINES_ABOVE_HEADER]):
        for delimiter in DELIMITERS:
            start = line[:LONGEST_HEADER]
            header = [label(cell) for cell in cells_in(start, delimiter) or start.split(delimiter)]
            if recognizes(set(header)):
                return Sheet(lines, place + 1, delimiter, header)
    return None
