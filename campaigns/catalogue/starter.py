"""The designs that Warchest ships."""

import re
import tomllib
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from importlib.resources import files
from typing import Any

from campaigns.catalogue.designs import design_from
from campaigns.catalogue.models import Design
from campaigns.catalogue.names import has_squad_size, names_in, with_aliases
from campaigns.formats.listed import Listed
from rules.units import Kind, Motive, RulesLevel, TechBase


def _listed(group: dict[str, Any], row: list[Any]) -> Listed:
    chassis, model, tons, year, bv, cost, walk, jump, *troopers = row
    return Listed(
        chassis=chassis,
        model=model,
        kind=Kind(group["kind"]),
        tons=Decimal(tons),
        tech_base=TechBase(group.get("tech_base", TechBase.INNER_SPHERE)),
        rules_level=RulesLevel(group.get("rules_level", RulesLevel.STANDARD)),
        troopers=sum(troopers),
        motive=Motive(group["motive"]) if "motive" in group else None,
        omni=group.get("omni", False),
        year=year,
        bv=bv,
        cost=cost,
        walk=walk,
        jump=jump,
    )


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "starter.toml").read_text("utf-8"), parse_float=Decimal)


@cache
def starter_units() -> tuple[Listed, ...]:
    return tuple(_listed(group, row) for group in _data()["group"] for row in group["designs"])


@dataclass(frozen=True)
class Parts:
    """What a starter 'Mech is built of. `equipment` counts items, and `ammo` tons, by the weapon's name."""

    armor_points: int
    dissipation: int
    actuators: int
    equipment: dict[str, int]
    ammo: dict[str, int]
    engine: str = "fusion"
    armor: str = "standard"


def _counted(text: str) -> dict[str, int]:
    found = (re.findall(r"(?:(\d+) )?(.+)", each)[0] for each in text.split(", ") if each)
    return {name: int(many or 1) for many, name in found}


@cache
def starter_parts() -> dict[str, Parts]:
    """By the design's name."""
    return {
        name: Parts(armor, sinks, actuators, _counted(equipment), _counted(ammo), *kinds)
        for name, (armor, sinks, actuators, equipment, ammo, *kinds) in _data()["loadouts"].items()
    }


def install_starter_designs() -> None:
    """Add those that the site lacks. One that an import has brought keeps its figures."""
    wanted = {design.key: design for design in map(design_from, starter_units())}
    there = Design.objects.filter(campaign=None, key__in=wanted)
    found = {design.key: design for design in there.only("key", "name", "search", "starter")}
    if not all(design.starter for design in found.values()):
        there.update(starter=True)
    for key, design in found.items():
        # MegaMek no longer knows these squads without their size.
        if has_squad_size(wanted[key].name) and not has_squad_size(design.name):
            search = with_aliases(wanted[key].search, names_in(design.search)[1])
            there.filter(key=key).update(name=wanted[key].name, search=search)
    missing = [design for key, design in wanted.items() if key not in found]
    for design in missing:
        design.starter = True
    # Two campaigns may be founded at once.
    Design.objects.bulk_create(missing, ignore_conflicts=True)
