"""What the lists' words for a unit's type, rules level and tech base mean."""

import re
from functools import lru_cache
from typing import TypeVar

from campaigns.formats.cells import BadRow, quoted
from campaigns.formats.sheet import label
from rules.units import Kind, Motive, RulesLevel, TechBase

T = TypeVar("T")

# In each of these the first keyword that the text holds decides, so "protomek" stands before "mek".
_UNUSED = {
    "emplacement": "gun emplacement",
    "warship": "WarShip",
    "station": "space station",
    "handheld": "handheld weapon",
    "building": "building",
}
_KINDS = {
    "battlearmo": Kind.BATTLE_ARMOR,
    "infantry": Kind.INFANTRY,
    "proto": Kind.PROTOMECH,
    "dropship": Kind.DROPSHIP,
    "jumpship": Kind.JUMPSHIP,
    **dict.fromkeys(["mech", "mek", "quadvee"], Kind.MECH),
    **dict.fromkeys(["aero", "fighter", "smallcraft", "fixedwing"], Kind.FIGHTER),
    **dict.fromkeys(["tank", "vtol", "naval", "vehicle"], Kind.VEHICLE),
}
_LEVELS = {
    **dict.fromkeys(["unofficial", "experimental"], RulesLevel.EXPERIMENTAL),
    "advanced": RulesLevel.ADVANCED,
    **dict.fromkeys(["standard", "tw"], RulesLevel.STANDARD),
    **dict.fromkeys(["intro", "boxset"], RulesLevel.INTRODUCTORY),
}
_NUMBERED = {"1": "intro", "2": "standard", "3": "advanced", "4": "experimental", "5": "unofficial", "F": "unofficial"}
# Units.txt may have a column "Clan" of true and false.
_WHOLE_BASES = {"is": TechBase.INNER_SPHERE, "false": TechBase.INNER_SPHERE, "true": TechBase.CLAN}
_BASES = {"clan": TechBase.CLAN, "innersphere": TechBase.INNER_SPHERE, "ischassis": TechBase.INNER_SPHERE}
_MOTIVES = {
    "jump": Motive.JUMP,
    "motorized": Motive.MOTORIZED,
    **dict.fromkeys(["hover", "track", "wheel", "sub", "copter", "microlite", "vtol", "mechanized"], Motive.MECHANIZED),
}


def _first(meanings: dict[str, T], text: str) -> T | None:
    plain = label(text)
    return next((meaning for keyword, meaning in meanings.items() if keyword in plain), None)


@lru_cache(maxsize=256)
def unused_sort(type_: str, subtype: str) -> str | None:
    """The name of a sort of unit that campaigns have no rules for."""
    return _first(_UNUSED, f"{type_} {subtype}")


@lru_cache(maxsize=256)
def kind_of(type_: str, subtype: str) -> Kind:
    """MekBay files ships under Aero and battle armor under Infantry, so the subtype counts too."""
    if kind := _first(_KINDS, f"{type_} {subtype}"):
        return kind
    raise BadRow(f"its type, {quoted(type_)}, is not a kind of unit" if type_ else "it has no type")


def _spelled(level: str) -> str:
    return _NUMBERED.get(re.sub("[.,]0+$", "", level.upper()), level)


@lru_cache(maxsize=256)
def level_of(text: str) -> RulesLevel:
    if level := _first(_LEVELS, _spelled(text)):
        return level
    raise BadRow(f"its rules level, {quoted(text)}, is not Introductory, Standard, Advanced or Experimental")


@lru_cache(maxsize=256)
def is_unofficial(level: str) -> bool:
    return "unofficial" in label(_spelled(level))


@lru_cache(maxsize=256)
def base_of(text: str) -> TechBase | None:
    """None for mixed technology on a chassis that the text does not name."""
    base = _WHOLE_BASES.get(label(text)) or _first(_BASES, text)
    if base or "mixed" in label(text):
        return base
    raise BadRow(f"its tech base, {quoted(text)}, is not Inner Sphere, Clan or Mixed")


def motive_of(text: str) -> Motive:
    return _first(_MOTIVES, text) or Motive.FOOT
