"""The table of weapons and equipment, and which of them a slot's spelling means."""

import math
import re
import tomllib
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from importlib import resources
from typing import Any

from rules.refusal import Refusal

_SUFFIX = re.compile(r"\((r|t|omnipod|armored|split)\)|:size:.*|\([\d.]+ tons?\)", re.IGNORECASE)
# "CLAntiMissileSystem" only seems to start with "Clan".
_PREFIX = re.compile(r"(clan(?!ti)|cl|is)?(.*)")
_NOT_EQUIPMENT = re.compile(
    r"(upperarm|upperleg|lowerleg|foot)actuator|shoulder|hip|.*engine|.*gyro|.*cockpit|lifesupport|sensors|avionics"
    r"|landinggear|conversionequipment|(\d*|double|laser|\d*compact|single)heatsink|endo.*|.*ferro.*"
    r"|(reactive|reflective|stealth|impactresistant|ballisticreinforced|heatdissipating)(armor)?|empty|"
)


@dataclass(frozen=True)
class Item:
    name: str
    heat: int = 0
    bv: int = 0
    slots: int = 1
    ammo_bv: int = 0
    gauss: int = 0
    probe: str = ""
    ecm: bool = False
    suite: bool = False
    sensors: Fraction = Fraction(0)
    comms: int = 0
    case: Fraction = Fraction(0)


@dataclass(frozen=True)
class Ammo:
    weapon: Item
    tons: Fraction


ACTUATOR = Item("Lower arm or hand actuator")
JET = Item("Jump Jet")
IMPROVED_JET = Item("Improved Jump Jet", slots=2)
FRAME = Item("Part of the frame")


def _squashed(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower())


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads((resources.files(__package__) / "equipment.toml").read_text("utf-8"), parse_float=Fraction)


@cache
def _weapons(clan: bool) -> dict[str, Item]:
    found: dict[str, Item] = {}
    for name, (heat, bv, slots, ammo_bv, *also) in _data()["weapons"]["clan" if clan else "inner_sphere"].items():
        item = Item(f"Clan {name}" if clan else name, heat, bv, slots, ammo_bv, _data()["gauss_damage"].get(name, 0))
        found |= {_squashed(spelling): item for spelling in (name, *also)}
    return found


@cache
def _gear() -> dict[str, Item]:
    found = {"lowerarmactuator": ACTUATOR, "handactuator": ACTUATOR, "jumpjet": JET, "improvedjumpjet": IMPROVED_JET}
    for name, row in _data()["gear"].items():
        item = Item(name, **{key: value for key, value in row.items() if key != "also"})
        found |= {_squashed(spelling): item for spelling in (name, *row.get("also", ()))}
    # Clan CASE is built in, and weighs nothing.
    return found | {"clcase": FRAME, "clancase": FRAME}


def _ammo(key: str, clan: bool) -> Ammo | None:
    """The munition follows the weapon's name, and is not priced apart."""
    names = [name for name in _weapons(clan) if key.startswith(name) and not key[len(name) :][:1].isdigit()]
    return Ammo(_weapons(clan)[max(names, key=len)], Fraction(1, 1 + ("half" in key))) if names else None


@lru_cache(maxsize=2000)
def part_called(spelling: str) -> Item | Ammo | None:
    """None for what the table does not know."""
    whole = _squashed(_SUFFIX.sub("", spelling))
    prefix, key = _PREFIX.findall(whole)[0]
    clan = prefix in ("cl", "clan")
    if "ammo" in key or key == "narcpods":
        return _ammo(key.replace("ammo", ""), clan)
    if item := _gear().get(whole) or _weapons(clan).get(key) or _gear().get(key):
        return item
    return FRAME if _NOT_EQUIPMENT.fullmatch(key) else None


def _half_tons(tons: Fraction) -> Fraction:
    return Fraction(math.ceil(tons * 2), 2)


def armor_tons(points: int, kind: str, *, clan: bool) -> Fraction:
    table = _data()["armor_points_a_ton"]
    if not (each := (clan and table.get(f"clan_{kind}")) or table.get(kind)):
        raise Refusal(f"the weight of {kind.replace('_', ' ') or 'its'} armor is unknown")
    return _half_tons(points / Fraction(each))


def engine_tons(rating: int, kind: str) -> Fraction:
    engines = _data()["engine"]
    if rating not in range(10, 401, 5) or kind not in engines["factors"]:
        raise Refusal(f"the weight of its engine ({rating} {kind.replace('_', ' ')}) is unknown")
    tons = _half_tons(engines["tons"][rating // 5 - 2] * Fraction(engines["factors"][kind]))
    return max(tons, Fraction(5)) if kind == "fission" else tons


def jet_tons(tons: Fraction, *, improved: bool) -> Fraction:
    return Fraction(1 if tons <= 55 else 2 if tons <= 85 else 4, 1 if improved else 2)


def item_called(name: str) -> Item:
    item = part_called(name)
    if not isinstance(item, Item):
        raise Refusal(f"the equipment table lacks {name}")
    return item
