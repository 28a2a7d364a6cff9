"""Hexes as mapsheets number them: column, then row, with the even columns half a hex lower."""

import re
from dataclasses import dataclass
from typing import Self

from rules.refusal import Refusal

# A scatter die counts clockwise from the top of the map. Each step is in columns and half rows.
DIRECTIONS = {
    "north": (0, -2),
    "northeast": (1, -1),
    "southeast": (1, 1),
    "south": (0, 2),
    "southwest": (-1, 1),
    "northwest": (-1, -1),
}
HEX = re.compile(r"[A-Z]?[0-9]{4}")
# Five mapsheets by five, numbered through.
COLUMNS, ROWS = 80, 85


def direction_of(face: int) -> str:
    return list(DIRECTIONS)[face - 1]


@dataclass(frozen=True)
class Hex:
    sheet: str
    column: int
    row: int

    @classmethod
    def read(cls, text: str, *, field: str = "hex") -> Self:
        if not HEX.fullmatch(typed := text.strip().upper()):
            raise Refusal(f"“{typed[:20]}” is not a hex. Write 0507, or B0507 for a second mapsheet.", field=field)
        if not (found := cls.stored(typed)).on_a_map:
            ranges = f"Columns run from 01 to {COLUMNS}, and rows from 01 to {ROWS}."
            raise Refusal(f"No map has a hex {typed}. {ranges}", field=field)
        return found

    @classmethod
    def stored(cls, text: str) -> Self:
        """One that was accepted once, whether or not a map has it."""
        return cls(text[:-4], int(text[-4:-2]), int(text[-2:]))

    @property
    def on_a_map(self) -> bool:
        return 1 <= self.column <= COLUMNS and 1 <= self.row <= ROWS

    def __str__(self) -> str:
        return f"{self.sheet}{self.column:02}{self.row:02}"

    @property
    def _half_rows(self) -> int:
        return 2 * self.row + (self.column % 2 == 0)

    def moved(self, direction: str, hexes: int) -> "Hex | None":
        """None if that runs out of the numbering."""
        across, down = DIRECTIONS[direction]
        column, row = self.column + across * hexes, (self._half_rows + down * hexes) // 2
        return moved if (moved := Hex(self.sheet, column, row)).on_a_map else None

    def within(self, reach: int, of: "Hex") -> bool:
        """Never across mapsheets, whose layout only the players know."""
        across, down = abs(self.column - of.column), abs(self._half_rows - of._half_rows)
        return self.sheet == of.sheet and across + max(down - across, 0) // 2 <= reach
