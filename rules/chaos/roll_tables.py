"""A track's own small tables, on which a side's size or quality is rolled."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.chaos.packs import LARGEST_PERCENT, QUALITIES
from rules.names import listed
from rules.refusal import Refusal

# The terms that can be rolled, each with its words.
ROLLABLE = {
    "opposing_percent": "The enemy's size",
    "opposing_quality": "The enemy's quality",
    "allied_percent": "The allies' size",
    "allied_quality": "The allies' quality",
}
_DASH = "[-–—−]"
_ROLLS = re.compile(rf"([0-9]{{1,2}})(?: ?(?:{_DASH}|to) ?([0-9]{{1,2}}))?")
_LINE = re.compile(rf"([0-9]+(?: ?(?:{_DASH}|to) ?[0-9]+)?) ?[:= ] ?(.+)")


@dataclass(frozen=True)
class Band:
    """A roll from `least` to `most` gives the `term` this `value`."""

    term: str
    least: int
    most: int
    value: int | str

    @property
    def rolls(self) -> str:
        return str(self.least) if self.least == self.most else f"{self.least}-{self.most}"

    @property
    def result(self) -> str:
        return f"{self.value}%" if isinstance(self.value, int) else self.value


@dataclass(frozen=True)
class RollTable:
    term: str
    bands: tuple[Band, ...]

    def __str__(self) -> str:
        return ", ".join(f"{band.rolls}: {band.result}" for band in self.bands)

    @property
    def title(self) -> str:
        return ROLLABLE[self.term]

    @property
    def dice(self) -> int:
        return 2 if self.bands[-1].most > 6 else 1

    def band(self, roll: int) -> Band:
        return next(band for band in self.bands if roll <= band.most)

    def check(self) -> None:
        rolls = [roll for band in self.bands for roll in range(band.least, band.most + 1)]
        if rolls != [*range(self.dice, 6 * self.dice + 1)] or any(band.least > band.most for band in self.bands):
            raise Refusal("Cover each roll once: 1 to 6 for one die, or 2 to 12 for two.")
        for band in self.bands:
            if self.term.endswith("quality") and band.value not in QUALITIES:
                raise Refusal(f"The result of {band.rolls} must be {listed(QUALITIES, 'or')}.")
            if self.term.endswith("percent") and band.value not in range(LARGEST_PERCENT + 1):
                raise Refusal(f"The result of {band.rolls} must be a whole percentage from 0 to {LARGEST_PERCENT:,}.")


def tables_of(rows: Sequence[Mapping[str, Any]]) -> tuple[RollTable, ...]:
    tables = (RollTable(term, tuple(Band(**row) for row in rows if row["term"] == term)) for term in ROLLABLE)
    return tuple(table for table in tables if table.bands)


def _value(result: object) -> int | str:
    if not isinstance(result, str):
        return result if type(result) is int else ""
    word = result.casefold().strip().removesuffix("%").strip()
    return int(word) if re.fullmatch("[0-9]{1,9}", word) else word


def table_from(term: str, results: Iterable[tuple[str, object]]) -> RollTable:
    """Each result is a roll or a range, such as "3-5", with what it gives."""
    bands = []
    for rolls, result in results:
        if not (found := _ROLLS.fullmatch(rolls.strip())):
            raise Refusal("Write each roll as a number or a range, such as 6 or 3-5.")
        bands.append(Band(term, int(found[1]), int(found[2] or found[1]), _value(result)))
    if not bands:
        raise Refusal("The table is empty.")
    table = RollTable(term, tuple(sorted(bands, key=lambda band: band.least)))
    table.check()
    return table


def typed_table(term: str, text: str) -> RollTable:
    """From “1-2: 75%, 3-5: 100%, 6: 125%”."""
    lines = [_LINE.fullmatch(" ".join(line.split())) for line in re.split("[,;\n]", text) if line.strip()]
    if not all(lines):
        example = "1-4: regular, 5-6: veteran" if term.endswith("quality") else "1-2: 75, 3-5: 100, 6: 125"
        raise Refusal(f"Write each roll with its result, such as “{example}”.")
    return table_from(term, [(line[1], line[2]) for line in lines if line])
