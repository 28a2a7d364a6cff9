"""Reads MegaMek's .blk files, each of which is one unit other than a 'Mech."""

import re
import sys
from dataclasses import replace
from decimal import Decimal
from typing import Any

from campaigns.formats import implied, keywords, limits
from campaigns.formats.cells import BadRow, check_name, quoted, tidy
from campaigns.formats.design_files import Values, armor_points, one_design, slug
from campaigns.formats.listed import Listed, UnitList
from campaigns.formats.sheet import label
from campaigns.formats.text import skipped, statements
from campaigns.formats.unit_lists import at_full_strength
from rules.units import TROOPS, Kind, Motive, TechBase

BLK = "blk"
_TAG = re.compile(r"<(/?)([^<>]{1,60})>")
_ENGINES = ("fusion", "ice", "xl", "xxl", "light", "compact", "fuel_cell", "fission", "none")
_ARMORS = {
    **dict.fromkeys([0, 28, 41], "standard"),
    **{1: "ferro_fibrous", 2: "reactive", 3: "reflective", 4: "hardened", 5: "light_ferro_fibrous"},
    **{6: "heavy_ferro_fibrous", 8: "stealth", 9: "ferro_fibrous_prototype", 10: "commercial", 14: "industrial"},
    **{15: "heavy_industrial", 16: "ferro_lamellor", 17: "primitive", 19: "ferro_aluminum", 22: "stealth"},
    **{23: "anti_penetrative_ablation", 24: "heat_dissipating", 25: "impact_resistant", 26: "ballistic_reinforced"},
}
_CLAN_TECH = (2, 6, 8, 10, 12)
_FEATURES = {"hasnocontrolsystems": "no_controls", "trailer": "trailer"}
# The Anti-'Mech skill of a platoon that has no training.
_UNTRAINED = 8
_MOST_LOCATIONS = 30
_SIDES = ("front", "right", "left", "rear")
_SUPERHEAVY = ("front", "front_right", "front_left", "rear_right", "rear_left", "rear", "turret", "turret_2")
_FACINGS = {
    Kind.VEHICLE: (*_SIDES, "turret", "turret_2"),
    Kind.FIGHTER: ("nose", "right", "left", "aft"),
    Kind.DROPSHIP: ("nose", "right", "left", "aft"),
    Kind.JUMPSHIP: ("nose", "front_left", "front_right", "aft", "aft_left", "aft_right"),
    Kind.PROTOMECH: ("head", "torso", "right_arm", "left_arm", "legs", "main_gun"),
    Kind.BATTLE_ARMOR: ("trooper",),
}


def is_blk(lines: list[str]) -> bool:
    tags = {line.strip().lower() for line in lines[:400] if len(line) < 60}
    return not tags.isdisjoint({"<unittype>", "<blockversion>"})


def blk_in(lines: list[str]) -> UnitList:
    return one_design(BLK, lines, lambda warnings: _design(*_blocks(lines, warnings), warnings))


def _blocks(lines: list[str], warnings: list[str]) -> tuple[Values, dict[str, list[str]]]:
    """Each block's first value, and all its lines."""
    values = Values()
    blocks: dict[str, list[str]] = {}
    rows = [(line, text, _TAG.fullmatch(text)) for line, text in statements(lines)]
    # A tag that never closes is HTML in a block of prose, or where the file was cut off.
    last_end = {slug(tag[2]): line for line, _, tag in rows if tag and tag[1]}
    name = ""
    for line, text, tag in rows:
        if tag and tag[1] and slug(tag[2]) == name:
            name = ""
        elif name:
            blocks[name].append(sys.intern(tidy(text[: 2 * limits.NAME])))
            values.add(label(name), line, blocks[name][-1])
        elif tag and not tag[1] and last_end.get(slug(tag[2]), 0) > line:
            name = slug(tag[2])
            blocks[name] = []
        elif tag and not tag[1] and not warnings:
            warnings.append(skipped(line, "its block has no end, so the file may be cut short"))
    return values, blocks


def _level(text: str) -> str:
    """From "IS Level 2", "Mixed (IS Chassis) Advanced" or just "IS"."""
    found = re.search(r"level ?([1-5])\b|(intro|advanced|experimental|unofficial)", text.lower())
    if not found and "level" in text.lower():
        raise BadRow(f"its type, {quoted(text)}, has no level from 1 to 5")
    return found[1] or found[2] if found else "2"


def _base(text: str) -> TechBase | None:
    return keywords.base_of("IS" if re.match(r"is\b", text, re.IGNORECASE) else text)


def _design(values: Values, blocks: dict[str, list[str]], warnings: list[str]) -> Listed:
    chassis, model = values.text("name"), values.text("model")
    check_name(chassis, model)
    if sort := keywords.unused_sort(values.text("unittype"), ""):
        raise BadRow(f"it is a {sort}, which campaigns have no rules for")
    kind = values.read("unittype", "unit type", lambda text: keywords.kind_of(text, ""))
    base, level = values.read("type", "tech base", _base), values.read("type", "rules level", _level)
    tons = values.tons("tonnage", limits.TONS_OF.get(kind, limits.TONS))
    if not tons and kind not in TROOPS:
        raise BadRow("it has no tonnage")
    walk = values.whole("safethrust" if values.text("safethrust") else "cruisemp", "movement", limits.MOVEMENT)
    unit = Listed(
        chassis=chassis,
        model=model,
        kind=kind,
        tons=tons,
        tech_base=base or TechBase.INNER_SPHERE,
        base_guessed=base is None,
        rules_level=keywords.level_of(level),
        unofficial=keywords.is_unofficial(level),
        omni=values.text("omni").lower() in ("1", "true"),
        year=values.whole("year", "year", limits.YEAR) or None,
        bv=values.whole("bv", "BV", limits.BV) or None,
        walk=walk,
        jump=values.whole("jumpingmp", "jumping MP", limits.MOVEMENT),
        build=_build(kind, values, blocks),
    )
    unit = at_full_strength(unit, values.text("motiontype"))
    if kind not in TROOPS:
        return unit
    if not (troopers := _troopers(kind, values)):
        warnings.append(f"It does not say how many troopers it has, so {unit.troopers} are assumed.")
    unit = replace(unit, troopers=troopers or unit.troopers)
    return replace(unit, tons=tons or _troops_tons(unit, values, blocks, warnings))


def _troops_tons(unit: Listed, values: Values, blocks: dict[str, list[str]], warnings: list[str]) -> Decimal:
    """Their files give none. MegaMek's lists count a ton for each suit."""
    if unit.kind == Kind.BATTLE_ARMOR:
        return Decimal(unit.troopers)
    if blocks.get("field_guns_equipment"):
        warnings.append("Its tonnage leaves out its field guns. Import a unit list for the whole figure.")
    # Older files give a skill, and newer ones list the gear.
    skill = values.whole("antimek", "Anti-'Mech skill", 99)
    gear = any("antimek" in label(item) for item in blocks.get("troopers_equipment", []))
    trained = gear or (skill is not None and skill < _UNTRAINED)
    return implied.platoon_tons(unit.troopers, unit.motive or Motive.FOOT, anti_mech=trained)


def _troopers(kind: Kind, values: Values) -> int:
    if kind == Kind.BATTLE_ARMOR:
        return values.whole("troopercount", "trooper count", 6) or 0
    return (values.whole("squadsize", "squad size", 100) or 0) * (values.whole("squadn", "squad count", 100) or 0)


def _build(kind: Kind, values: Values, blocks: dict[str, list[str]]) -> dict[str, Any]:
    unit_type, motion = label(values.text("unittype"))[: limits.NAME], slug(values.text("motiontype"))
    points = [armor_points(text, 100_000) for text in blocks.get("armor", [])]
    facings = _FACINGS.get(kind, ())
    if kind == Kind.VEHICLE and "vtol" in f"{unit_type} {motion}":
        facings = (*_SIDES, "rotor", "turret")
    elif kind == Kind.VEHICLE and len(points) >= 6 and ("front_right_equipment" in blocks or len(points) > 6):
        facings = _SUPERHEAVY
    lists = [(name, items) for name, items in blocks.items() if name.endswith("_equipment") and items]
    if len(lists) > _MOST_LOCATIONS:
        raise BadRow(f"it has equipment in more than {_MOST_LOCATIONS} locations")
    build: dict[str, Any] = {
        "config": motion,
        "unit_type": unit_type,
        "equipment": {
            name.removesuffix("_equipment"): [item[: limits.NAME] for item in items[:500]] for name, items in lists
        },
        "role": values.text("role")[: limits.NAME],
    }
    if points:
        sort = _ARMORS.get(_code(values, "armortype"), "other")
        build["armor"] = {"type": sort, "points": dict(zip(facings, points, strict=False))}
        if "mixed" in values.text("type").lower():
            build["armor"]["clan"] = _code(values, "armortech") in _CLAN_TECH
    if transporters := blocks.get("transporters"):
        build["transporters"] = [text[: limits.NAME] for text in transporters[:100]]
    if features := [name for key, name in _FEATURES.items() if values.text(key).lower() in ("1", "true")]:
        build["features"] = features
    if integrity := values.whole("structuralintegrity", "structural integrity", 1000):
        build["structural_integrity"] = integrity
    if kind in (Kind.VEHICLE, Kind.FIGHTER):
        build["engine"] = {"type": dict(enumerate(_ENGINES)).get(_code(values, "enginetype"), "other")}
    return build


def _code(values: Values, key: str) -> int:
    """MegaMek's number for a sort of part. 0, the standard one, may be left out. -1 is one that we do not know."""
    text = values.text(key) or "0"
    return int(text) if re.fullmatch(r"[0-9]{1,4}", text) else -1
