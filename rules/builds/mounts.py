"""From the lines of each location to the items that a unit carries."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.builds.equipment import Equipment
from rules.builds.locations import INWARD, TORSOS, TURRETS, in_order
from rules.builds.slots import Line, System

# A location, and a slot in it counted from 0.
Position = tuple[str, int]
Lines = Mapping[str, Sequence[Line]]

_ATTACHES_TO = {
    "artemis-iv": "takes-artemis",
    "artemis-v": "takes-artemis",
    "apollo": "takes-apollo",
    "ppc-capacitor": "ppc",
}
_GUNS_IN_AN_ARRAY = 4
_CONTINUES_IN = {**INWARD, "HD": "CT"}


@dataclass(frozen=True)
class Mount:
    """One weapon, bin or piece of equipment. `index` is its place in `Build.mounts`, and never changes."""

    index: int
    item: Equipment
    # An item that is split between a limb and a torso counts as the torso's.
    location: str
    positions: tuple[Position, ...]
    rear: bool = False
    turret: bool = False
    sponson: bool = False
    pod: bool = False
    armored: bool = False
    size: Fraction | None = None
    # The index of the weapon that this Artemis, capacitor or the like serves, or of a machine gun's array.
    linked: int | None = None

    @property
    def name(self) -> str:
        return f"{self.item.name} (R)" if self.rear else self.item.name

    @property
    def locations(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(location for location, _ in self.positions))


@dataclass(frozen=True)
class Slot:
    """A 'Mech's critical slot. Equipment that we do not know has a name and no mount."""

    name: str = ""
    system: System | None = None
    mount: Mount | None = None
    # Empty, or filled with something that cannot take a critical hit.
    roll_again: bool = True
    armored: bool = False


@dataclass(frozen=True)
class Broken:
    """An item with the wrong number of slots."""

    item: Equipment
    location: str
    has: int
    needs: int


def _slots_of(item: Equipment, line: Line) -> int | None:
    """None if all of its slots in a location are one item."""
    if item.slots is None and "sized" in item.flags:
        return max(1, math.ceil(line.size or 1))
    return item.slots or None


def _grouped(lines: Lines) -> tuple[list[list[Position]], list[Broken]]:
    groups: list[list[Position]] = []
    spread: dict[Equipment, list[Position]] = {}
    begun: dict[tuple[str, Equipment], tuple[list[Position], int | None]] = {}
    for location, held in lines.items():
        for number, line in enumerate(held):
            if not (item := line.item) or item.is_filler:
                continue
            if "spread" in item.flags:
                spread.setdefault(item, []).append((location, number))
                continue
            group, needs = begun.setdefault((location, item), ([], _slots_of(item, line)))
            group.append((location, number))
            if len(group) == needs:
                groups.append(begun.pop((location, item))[0])
    broken = []
    # From the limbs inward, so that each takes what it lacks from its neighbor.
    for (location, item), (group, needs) in sorted(begun.items(), key=lambda each: in_order(each[0][0]), reverse=True):
        beside = _CONTINUES_IN.get(location)
        while needs and group and len(group) < needs and beside and (beside, item) in begun:
            rest = begun[beside, item][0]
            taken = rest[: needs - len(group)]
            del rest[: len(taken)]
            group += taken
            beside = _CONTINUES_IN.get(beside)
        if group and needs and len(group) != needs:
            broken.append(Broken(item, location, len(group), needs))
        groups += [group[:]] if group else []
        group.clear()
    return [*groups, *spread.values()], broken


def _mount(index: int, positions: list[Position], lines: Lines) -> Mount:
    held = [lines[location][number] for location, number in positions]
    first = held[0]
    assert first.item
    places = [location for location, _ in positions]
    location = next((place for place in places if place in TORSOS), places[0])
    return Mount(
        index,
        first.item,
        location,
        tuple(positions),
        rear=any(line.rear for line in held),
        turret=location in TURRETS or any(line.turret for line in held),
        sponson=first.sponson,
        pod=first.pod,
        armored=any(line.armored for line in held),
        size=first.size,
    )


def _linked(mounts: list[Mount]) -> tuple[Mount, ...]:
    links: dict[int, int] = {}
    for mount in mounts:
        flags = mount.item.flags
        if flags.isdisjoint((*_ATTACHES_TO, "laser-insulator", "pulse-module", "mg-array")):
            continue
        weapons = [each for each in mounts if each.item.is_weapon and mount.location in each.locations]
        free = [each for each in weapons if each.index not in links.values()]
        if "mg-array" in flags:
            guns = [each for each in weapons if "machine-gun" in each.item.flags and each.index not in links]
            fitting = [each for each in guns if each.item.family == mount.item.family]
            links |= {gun.index: mount.index for gun in fitting[:_GUNS_IN_AN_ARRAY]}
            continue
        if wanted := next((_ATTACHES_TO[flag] for flag in flags if flag in _ATTACHES_TO), None):
            served = [each for each in free if wanted in each.item.flags]
        else:
            served = [each for each in reversed(free) if "laser" in each.item.flags and each.index < mount.index]
        if served:
            links[mount.index] = served[0].index
    return tuple(replace(mount, linked=links[mount.index]) if mount.index in links else mount for mount in mounts)


def mounts_in(lines: Lines, *, slotted: bool) -> tuple[tuple[Mount, ...], tuple[Broken, ...]]:
    """In a `slotted` unit an item repeats once for each slot that it fills. In any other each line is an item."""
    broken: list[Broken] = []
    if slotted:
        groups, broken = _grouped(lines)
        groups.sort(key=lambda group: (in_order(group[0][0]), group[0][1]))
    else:
        groups = [
            [(location, number)]
            for location, held in lines.items()
            for number, line in enumerate(held)
            if line.item and not line.item.is_filler
        ]
    return _linked([_mount(index, group, lines) for index, group in enumerate(groups)]), tuple(broken)


def slots_in(lines: Lines, mounts: Sequence[Mount]) -> dict[str, tuple[Slot, ...]]:
    at = {position: mount for mount in mounts for position in mount.positions}

    def slot(line: Line, mount: Mount | None) -> Slot:
        name = mount.name if mount else line.item.name if line.item else line.system or line.unknown
        roll_again = not name or bool(line.item and "roll-again" in line.item.flags)
        return Slot(str(name), line.system, mount, roll_again, line.armored)

    return {
        location: tuple(slot(line, at.get((location, number))) for number, line in enumerate(held))
        for location, held in lines.items()
    }
