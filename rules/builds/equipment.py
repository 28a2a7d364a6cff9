"""The one table of weapons, ammunition and equipment, and which row a name means."""

import csv
import re
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from functools import cache
from importlib import resources
from typing import NamedTuple

_BY_FORMULA = "*"


class Category(StrEnum):
    WEAPON = "weapon"
    AMMUNITION = "ammunition"
    EQUIPMENT = "equipment"
    # These two only fill slots.
    ARMOR = "armor"
    STRUCTURE = "structure"


class Ranges(NamedTuple):
    """The last hex of each band."""

    minimum: int
    short: int
    medium: int
    long: int


class ByRange(NamedTuple):
    """A figure at each range. For most weapons the three are the same."""

    short: int
    medium: int
    long: int

    def __str__(self) -> str:
        return str(self.short) if len(set(self)) == 1 else "/".join(map(str, self))


@dataclass(frozen=True, eq=False)
class Equipment:
    """A row of `tables/equipment.csv`. Tons, slots, BV and cost are None where they depend on the unit that carries
    it: see `rules.builds.formulas`. Damage, rack, group, ranges and to-hit are None where the row gives none, and an
    ammunition's override its weapon's."""

    # MegaMek's internal name, which is unique.
    id: str
    name: str = field(repr=False)
    # "clan", "is", or "" for both.
    tech: str = field(repr=False)
    category: Category = field(repr=False)
    tons: Fraction | None = field(repr=False)
    slots: int | None = field(repr=False)
    # For one shot.
    heat: int = field(repr=False)
    bv_heat: Fraction = field(repr=False)
    # For each hit, or for each missile of a `cluster` weapon.
    damage: ByRange | None = field(repr=False)
    # The row of the cluster table, and the damage dealt for each location roll.
    rack: ByRange | None = field(repr=False)
    group: int | None = field(repr=False)
    ranges: Ranges | None = field(repr=False)
    to_hit: ByRange | None = field(repr=False)
    # A bin feeds the weapons of its family.
    family: str = field(repr=False)
    # In a full bin.
    shots: int = field(repr=False)
    # For ammunition, the damage of each shot that is left.
    explosion: int = field(repr=False)
    bv: Fraction | None = field(repr=False)
    bv_penalty: int = field(repr=False)
    cost: Fraction | None = field(repr=False)
    flags: frozenset[str] = field(repr=False)
    remark: str = field(repr=False)

    @property
    def is_weapon(self) -> bool:
        return self.category == Category.WEAPON

    @property
    def is_ammunition(self) -> bool:
        return self.category == Category.AMMUNITION

    @property
    def is_filler(self) -> bool:
        return self.category in (Category.ARMOR, Category.STRUCTURE)

    @property
    def explosive(self) -> bool:
        return "explosive" in self.flags

    @property
    def most_shots(self) -> int:
        """In one turn."""
        return 6 if "rotary" in self.flags else 2 if "ultra" in self.flags else 1


def squashed(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower())


def _by_range(cell: str) -> ByRange | None:
    return ByRange(*([int(each) for each in cell.split("/")] * 3)[:3]) if cell else None


def _amount(cell: str) -> Fraction | None:
    return None if cell == _BY_FORMULA else Fraction(cell or 0)


def _item(row: dict[str, str]) -> Equipment:
    return Equipment(
        id=row["id"],
        name=row["name"],
        tech=row["tech"],
        category=Category(row["kind"]),
        tons=_amount(row["tons"]),
        slots=None if row["slots"] == _BY_FORMULA else int(row["slots"]),
        heat=int(row["heat"] or 0),
        bv_heat=Fraction(row["bv_heat"] or row["heat"] or 0),
        damage=_by_range(row["damage"]),
        rack=_by_range(row["rack"]),
        group=int(row["group"]) if row["group"] else None,
        ranges=Ranges(*map(int, row["ranges"].split("/"))) if row["ranges"] else None,
        to_hit=_by_range(row["to_hit"]),
        family=row["family"],
        shots=int(row["shots"] or 0),
        explosion=int(row["explosion"] or 0),
        bv=_amount(row["bv"]),
        bv_penalty=int(row["bv_penalty"] or 0),
        cost=_amount(row["cost"]),
        flags=frozenset(row["flags"].split()),
        remark=row["remark"],
    )


@cache
def _table() -> tuple[dict[str, Equipment], dict[str, list[Equipment]]]:
    by_id: dict[str, Equipment] = {}
    by_spelling: dict[str, list[Equipment]] = {}
    text = (resources.files("rules") / "tables" / "equipment.csv").read_text("utf-8")
    for row in csv.DictReader(text.splitlines()):
        item = by_id[row["id"]] = _item(row)
        for spelling in (squashed(item.id), *row["also"].split()):
            by_spelling.setdefault(spelling, []).append(item)
    return by_id, by_spelling


def all_equipment() -> dict[str, Equipment]:
    """By id."""
    return _table()[0]


def equipment_called(name: str, *, clan: bool = False) -> Equipment | None:
    """By any spelling, whatever its case and punctuation. Where two rows share one, the chassis decides."""
    by_id, by_spelling = _table()
    if name in by_id:
        return by_id[name]
    rows = by_spelling.get(squashed(name), ())
    return min(rows, key=lambda item: (item.tech == "clan") != clan, default=None)
