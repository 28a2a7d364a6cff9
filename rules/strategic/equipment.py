"""What the design costs need to know of a slot, from the equipment table of `rules.builds`."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from rules.builds.equipment import Equipment, all_equipment
from rules.builds.slots import System, read_line
from rules.refusal import Refusal
from rules.working import Number

# Each probe's key among the ruleset's ranges.
_PROBES = {
    "BeagleActiveProbe": "beagle",
    "BloodhoundActiveProbe": "bloodhound",
    **dict.fromkeys(["CLActiveProbe", "WatchdogECMSuite"], "clan"),
    **dict.fromkeys(["CLLightActiveProbe", "NovaCEWS"], "light"),
}
_SUITE = "ISElectronicWarfareEquipment"
_SENSORS = ("ISReconCamera", "RemoteSensorDispenser")
_COMMS = "Communications Equipment"
_GAUSS = ("gauss", "hag:", "magshot")


@dataclass(frozen=True)
class Item:
    """`heat` is at its highest rate of fire. With 0 `slots` it is one item, however many it fills."""

    name: str
    heat: int = 0
    bv: Number = 0
    slots: int = 1
    ammo_bv: Number = 0
    gauss: int = 0
    probe: str = ""
    ecm: bool = False
    suite: bool = False
    sensors: Fraction = Fraction(0)
    comms: int = 0
    case: Fraction = Fraction(0)
    id: str = ""


@dataclass(frozen=True)
class Ammo:
    weapon: Item
    tons: Fraction


ACTUATOR = Item("Lower arm or hand actuator")
JET = Item("Jump Jet")
IMPROVED_JET = Item("Improved Jump Jet", slots=2)
FRAME = Item("Part of the frame")


def _plainest(like: Equipment, *, weapon: bool) -> Equipment | None:
    """The ordinary weapon or the ordinary ton of ammunition in a family, of the same tech base if there is one."""
    family = [each for each in all_equipment().values() if each.family == like.family and each.is_weapon == weapon]

    def oddness(each: Equipment) -> tuple[bool, bool, bool, int]:
        special = not each.flags.isdisjoint(("one-shot", "mg-array")) or (not weapon and each.tons != 1)
        return special, (each.tech == "clan") != (like.tech == "clan"), "Prototype" in each.name, len(each.flags)

    return min(family, key=oddness, default=None) if like.family else None


@cache
def _item(row: Equipment) -> Item:
    """What only multiplies another BV has none."""
    rounds = _plainest(row, weapon=False)
    gauss = row.damage and any(word in row.family for word in _GAUSS)
    most = max(row.damage or (0,)) * (max(row.rack) if row.rack and "cluster" in row.flags else 1)
    return Item(
        f"Clan {row.name}" if row.tech == "clan" else row.name,
        heat=row.heat * row.most_shots,
        bv=row.bv or 0,
        slots=0 if "spread" in row.flags else row.slots or 0,
        ammo_bv=(rounds and rounds.bv) or 0,
        gauss=most if gauss else 0,
        probe=_PROBES.get(row.id, ""),
        ecm="ecm" in row.flags and row.id != _SUITE,
        suite=row.id == _SUITE,
        sensors=(row.id in _SENSORS and row.tons) or Fraction(0),
        comms=int(row.id == _COMMS),
        case=(bool(row.flags & {"case", "case-ii"}) and row.tons) or Fraction(0),
        id=row.id,
    )


@cache
def _part(row: Equipment) -> Item | Ammo | None:
    # Clan CASE is built in, and weighs nothing.
    if row.is_filler or "heat-sink" in row.flags or row.id == "CLCASE":
        return FRAME
    if "jump-jet" in row.flags:
        return IMPROVED_JET if row.slots == IMPROVED_JET.slots else JET
    if not row.is_ammunition:
        return _item(row)
    # A special munition is not priced apart.
    weapon = _plainest(row, weapon=True)
    return Ammo(_item(weapon), row.tons or Fraction(1)) if weapon else None


def part_called(spelling: str) -> Item | Ammo | None:
    """None for what the table does not know."""
    line = read_line(spelling)
    if line.item:
        return _part(line.item)
    return None if line.unknown else ACTUATOR if line.system in (System.LOWER_ARM, System.HAND) else FRAME


def item_called(name: str) -> Item:
    item = part_called(name)
    if not isinstance(item, Item):
        raise Refusal(f"the equipment table lacks {name}")
    return item
