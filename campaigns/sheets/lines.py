"""The lists of a record sheet: weapons, ammunition, slots, and the boxes that count hits."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from rules.sheets import reading
from rules.sheets.aiming import blows
from rules.sheets.layout import Form, Item, Layout, Shot, System
from rules.sheets.state import Fault, Marks, Sheet
from rules.working import signed

# A bin with more has room to write, in place of a box for each shot.
MOST_BOXES = 25
# Left before right, as in the diagram.
SLOT_ORDER = ("hd", "ct", "lt", "rt", "la", "ra", "ll", "rl")


@dataclass(frozen=True)
class Row:
    """So many boxes, of which the first `marked` are filled."""

    name: str
    size: int
    marked: int = 0

    @property
    def boxes(self) -> list[bool]:
        return [place < self.marked for place in range(self.size)]


@dataclass(frozen=True)
class WeaponLine:
    """One or more like weapons in one place. With no `place`, the weapon above with other ammunition."""

    name: str
    place: str
    heat: int
    damage: str
    # The minimum range, and the last hex of each band.
    ranges: tuple[str, ...]
    remark: str
    out: bool = False
    count: int = 1


@dataclass(frozen=True)
class BinLine:
    name: str
    place: str
    shots: int
    left: int
    out: bool

    @property
    def row(self) -> Row | None:
        return Row("", self.shots, self.shots - self.left) if self.shots <= MOST_BOXES else None


class SlotLine(NamedTuple):
    """An `inert` slot cannot be hit, and one that `joins` is part of the item above."""

    name: str
    hit: bool
    inert: bool
    joins: bool


class SlotList(NamedTuple):
    key: str
    name: str
    case: str
    gone: bool
    lines: tuple[SlotLine, ...]


def _by_range(figures: tuple[int, int, int], show: Callable[[int], str] = str) -> str:
    return "/".join(map(show, figures if len(set(figures)) > 1 else figures[:1]))


def _line(name: str, shot: Shot, guided: int = 0) -> WeaponLine:
    damage = _by_range(shot.damage) + f"×{_by_range(shot.rack)}" * any(shot.rack) if any(shot.damage) else "–"
    ranges = tuple(str(hexes or "–") for hexes in (shot.minimum, *(shot.ranges or (0, 0, 0))))
    near, middle, far = (modifier + guided for modifier in shot.cluster_modifier)
    modifiers = {"hit": shot.to_hit, "cluster": (near, middle, far)}
    remarks = (f"{what}\N{NO-BREAK SPACE}{_by_range(each, signed)}" for what, each in modifiers.items() if any(each))
    lots = [f"in\N{NO-BREAK SPACE}{shot.group}s"] * (max(shot.damage) < shot.group < max(shot.damage) * max(shot.rack))
    return WeaponLine(name, "", 0, damage, ranges, ", ".join([*remarks, *lots]))


def _punch(item: Item) -> int:
    return max(max(shot.damage) * (max(shot.rack) or 1) for shot in item.fires.values())


def _other_loads(layout: Layout, item: Item) -> Iterator[WeaponLine]:
    own = item.fires[""]
    others = ((key, shot) for key, shot in item.fires.items() if shot != own and _line("", shot) != _line("", own))
    return (_line(layout.items[key].name, shot) for key, shot in others)


def weapon_lines(layout: Layout, marks: Marks) -> list[WeaponLine]:
    """The hardest hitting first."""
    lines = []
    ordered = sorted(layout.weapons, key=lambda item: (-_punch(item), item.name))
    for name, items in groupby(ordered, key=lambda item: item.name):
        counts: Counter[WeaponLine] = Counter()
        loads: dict[WeaponLine, None] = {}
        for item in items:
            line = _line(name, item.fires[""], max((shot.guided for shot in item.fires.values()), key=abs))
            place, out = layout.locations[item.location].short, not reading.works(layout, marks, item)
            counts[replace(line, place=place, heat=item.heat, out=out)] += 1
            loads |= dict.fromkeys(_other_loads(layout, item))
        lines += [*(replace(line, count=count) for line, count in counts.items()), *loads]
    return lines


def blow_lines(layout: Layout, marks: Marks) -> list[str]:
    """The physical attacks that it can still make, each with its damage. Like limbs are listed once."""
    return list(
        dict.fromkeys(
            f"{blow.name.partition(',')[0]} {blow.damage}" + f" (hit {signed(blow.modifier)})" * bool(blow.modifier)
            for blow in blows(layout, Sheet(marks=marks))
        )
    )


def bin_lines(layout: Layout, marks: Marks) -> list[BinLine]:
    """One-shot launchers too."""
    lines = []
    for item in (item for item in layout.items.values() if item.shots):
        left, out = reading.shots_left(layout, marks, item), not reading.works(layout, marks, item)
        lines.append(BinLine(item.name, layout.locations[item.location].short, item.shots, left, out))
    return sorted(lines, key=lambda line: line.name)


def slot_lists(layout: Layout, marks: Marks) -> list[SlotList]:
    lists = []
    for location in (layout.locations[key] for key in SLOT_ORDER):
        lines, above = [], ""
        for slot in location.slots:
            # An armored slot says so, and whether its armor is spent.
            armored = "" if slot.takes < 2 else " (armor hit)" if slot.key in marks.slots else " (armored)"
            joins = bool(slot.item) and slot.item == above
            lines.append(SlotLine(slot.name + armored or "–", reading.slot_hit(marks, slot), not slot.takes, joins))
            above = slot.item
        case, gone = ("", "CASE", "CASE II")[location.case], reading.gone(layout, marks, location.key)
        lists.append(SlotList(location.key, location.name, case, gone, tuple(lines)))
    return lists


def equipment_lines(layout: Layout, marks: Marks) -> list[tuple[str, bool]]:
    """What a vehicle carries besides weapons and ammunition, and whether each is out."""
    items = (item for item in layout.items.values() if not (item.weapon or item.is_bin))
    counts = Counter((item.name, not reading.works(layout, marks, item)) for item in items)
    return [(f"{count} × {name}" if count > 1 else name, out) for (name, out), count in counts.items()]


def _mech_rows(layout: Layout, marks: Marks) -> Iterator[Row]:
    sizes = {
        System.ENGINE: 3,
        System.GYRO: 2 + (layout.gyro == "heavy_duty"),
        System.SENSORS: 2,
        System.LIFE_SUPPORT: 1,
    }
    for system, size in sizes.items():
        yield Row(system.replace("_", " ").capitalize(), size, reading.hits_on(layout, marks, system))


def _vehicle_rows(layout: Layout, marks: Marks) -> Iterator[Row]:
    flies, faults = layout.form == Form.VTOL, marks.faults
    yield Row("MP lost", layout.walk, faults.get(Fault.MP_LOST, 0))
    yield Row("Sensors", 4, faults.get(Fault.SENSORS, 0))
    named = {Fault.ENGINE: "Engine", Fault.FUEL: "Fuel tank", Fault.IMMOBILE: "Immobile"}
    if flies:
        named[Fault.FLIGHT_STABILIZER] = "Flight stabilizer"
    else:
        named |= {Fault.MOTIVE_MINOR: "Motive +1", Fault.MOTIVE_MODERATE: "Motive +2", Fault.MOTIVE_HEAVY: "Motive +3"}
    if "turret" in layout.locations:
        named[Fault.TURRET_LOCK] = "Turret locked"
    yield from (Row(name, 1, faults.get(fault, 0)) for fault, name in named.items())
    for key in dict.fromkeys(item.location for item in layout.weapons):
        yield Row(f"{layout.locations[key].short} stabilizer", 1, faults.get(f"stabilizer:{key}", 0))
    yield from (Row(f"{who} hit", 1) for who in (("Pilot", "Copilot") if flies else ("Driver", "Commander")))


def hit_rows(layout: Layout, marks: Marks) -> list[Row]:
    if layout.form in (Form.BIPED, Form.QUAD):
        return list(_mech_rows(layout, marks))
    return list(_vehicle_rows(layout, marks)) if layout.form in (Form.GROUND, Form.VTOL) else []
