"""What the readers of .mtf and .blk files share."""

import re
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from typing import TypeVar

from campaigns.formats import limits
from campaigns.formats.cells import BadRow, number, quoted, whole
from campaigns.formats.listed import Listed, UnitList, Unreadable
from rules.builds.appraisal import appraise, covered

T = TypeVar("T")
_MOST_PROBLEMS = 10


class Unworked(str):
    """A warning that a design was read whole, but its BV and cost could not be worked out."""

    __slots__ = ()


def slug(text: str) -> str:
    return "_".join(re.findall(r"[a-z0-9]+", text[: limits.NAME].lower()))


def sort_of(text: str, part: str) -> str:
    """ "IS Endo-Steel" and "Endo Steel Structure" are both "endo_steel"."""
    words = slug(text.partition("(")[0]).split("_")
    return "_".join(word for word in words if word not in ("is", "clan", part)) or "standard"


def armor_points(text: str, most: int) -> int:
    if (points := whole(text, "armor", most)) is None:
        raise BadRow(f"its armor, {quoted(text)}, is not a number of 0 or more")
    return points


class Values:
    """The first value of each key, and the line that it stands on."""

    def __init__(self) -> None:
        self._found: dict[str, tuple[int, str]] = {}

    def add(self, key: str, line: int, value: str) -> None:
        self._found.setdefault(key, (line, value))

    def text(self, key: str) -> str:
        return self._found.get(key, (0, ""))[1]

    def read(self, key: str, what: str, meaning: Callable[[str], T]) -> T:
        if key not in self._found:
            raise BadRow(f"it has no line for its {what}")
        line, text = self._found[key]
        try:
            return meaning(text)
        except BadRow as fault:
            raise BadRow(f"on line {line}, {fault}") from None

    def whole(self, key: str, what: str, most: int) -> int | None:
        return self.read(key, what, lambda text: whole(text, what, most)) if self.text(key) else None

    def tons(self, key: str, most: int) -> Decimal:
        """0 if there is none."""

        def checked(text: str) -> Decimal:
            tons = number(text, "tonnage", decimal_mark=".") or Decimal(0)
            if tons > most:
                raise BadRow(f"its tonnage, {quoted(text)}, is more than {most:,}")
            return round(tons, 3)

        return self.read(key, "tonnage", checked) if self.text(key) else Decimal(0)


def _appraised(unit: Listed, warnings: list[str]) -> Listed:
    """A BV that the file states beats ours."""
    if not (build := unit.built) or not covered(build):
        return unit
    found = appraise(build)
    if not (found.bv and found.cost):
        warnings.append(Unworked(" ".join(["Its BV and cost were not worked out.", *found.problems[:_MOST_PROBLEMS]])))
        return unit
    worked = ("cost",) if unit.bv else ("bv", "cost")
    return replace(unit, bv=unit.bv or found.bv.whole, cost=found.cost.whole, worked=worked)


def one_design(format_: str, lines: list[str], read: Callable[[list[str]], Listed]) -> UnitList:
    """`read` may add warnings to the list that it is given."""
    if len(lines) > limits.DESIGN_FILE_LINES:
        raise Unreadable(f"A .{format_} file may have {limits.DESIGN_FILE_LINES:,} lines, and this has more.")
    warnings: list[str] = []
    try:
        return UnitList(format_, [_appraised(read(warnings), warnings)], warnings)
    except BadRow as fault:
        raise Unreadable(f"It is a .{format_} file that cannot be used: {fault}.") from None
