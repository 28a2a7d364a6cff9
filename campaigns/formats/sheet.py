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


def delimiter_of(texts: list[str], among: str = DELIMITERS, score: Callable[[list[str]], int] | None = None) -> str:
    """The separator of these lines, or nothing if they have none.

    Where `score` says how much a row looks like a header, the one that gives the best header wins. Next, the one that
    divides the most lines wins, and a comma yields to any other, since names and numbers hold commas too. Without
    `score`, it must divide half of the lines."""

    def merit(mark: str) -> tuple[int, int, int, int]:
        rows = [split(text[:LONGEST_HEADER], mark) for text in texts]
        header = max(map(score, rows), default=0) if score else 0
        well_quoted = sum(cells_in(text[:LONGEST_HEADER], mark) is not None for text in texts)
        return header, sum(len(cells) > 1 for cells in rows), well_quoted, ",|;\t".find(mark)

    merits = {mark: merit(mark) for mark in among if any(mark in text for text in texts)}
    if not merits:
        return ""
    best = max(merits, key=merits.__getitem__)
    divided = merits[best][1]
    return best if score or (divided and 2 * divided >= len(texts) - 2) else ""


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
    def is_header(cells: list[str]) -> bool:
        return len(cells) > 1 and recognizes(set(map(label, cells)))

    top = [line[:LONGEST_HEADER] for line in lines[:LINES_ABOVE_HEADER]]
    if delimiter := delimiter_of(top, score=is_header):
        for place, line in enumerate(top):
            if is_header(cells := cells_in(line, delimiter) or line.split(delimiter)):
                return Sheet(lines, place + 1, delimiter, list(map(label, cells)))
    return None
