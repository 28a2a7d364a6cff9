"""Rows under a header, as programs and spreadsheets write them."""

import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

DELIMITERS = ",;\t|"
LINES_ABOVE_HEADER = 200
LINES_IN_A_ROW = 10
LONGEST_HEADER = 5000


def label(text: str) -> str:
    """A header or a keyword without its case, spaces and punctuation."""
    return re.sub(r"[^a-z0-9]", "", text.lower())


def _cells(text: str, delimiter: str) -> list[str] | None:
    """None if its quotes do not pair up."""
    try:
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True), [])
    except csv.Error:
        return None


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
            if first and not first.startswith("#") and not self._is_header(cells):
                yield place + 1, cells
            place += length

    def _is_header(self, cells: list[str]) -> bool:
        return len(cells) >= 3 and [label(cell) for cell in cells[:3]] == self.header[:3]

    def _row_at(self, place: int) -> tuple[list[str], int]:
        line = self.lines[place]
        if (cells := _cells(line, self.delimiter)) is not None:
            return cells, 1
        whole_rows = all(text.count(self.delimiter) == len(self.header) - 1 for text in self.lines[place : place + 2])
        if line.count('"') % 2 and not whole_rows:
            for length in range(2, LINES_IN_A_ROW + 1):
                cells = _cells("\n".join(self.lines[place : place + length]), self.delimiter)
                if cells is not None and len(cells) == len(self.header):
                    return cells, length
        # MegaMek quotes nothing, so a stray quote is part of a name. It must not swallow the rows below.
        return line.split(self.delimiter), 1


def find_sheet(lines: list[str], recognizes: Callable[[set[str]], bool]) -> Sheet | None:
    for place, line in enumerate(lines[:LINES_ABOVE_HEADER]):
        for delimiter in DELIMITERS:
            start = line[:LONGEST_HEADER]
            header = [label(cell) for cell in _cells(start, delimiter) or start.split(delimiter)]
            if recognizes(set(header)):
                return Sheet(lines, place + 1, delimiter, header)
    return None
