"""Turns a listed unit into a design."""

from fractions import Fraction
from typing import Any

from campaigns.catalogue.models import Design
from campaigns.catalogue.names import full_name, key_of, search_text
from campaigns.formats.listed import Listed
from rules.builds.storage import dump
from rules.units import weight_class


def design_from(unit: Listed) -> Design:
    """Not yet saved."""
    return Design(**values_of(unit))


def values_of(unit: Listed) -> dict[str, Any]:
    name = full_name(unit.chassis, unit.model)
    return {
        "name": name,
        "chassis": unit.chassis,
        "kind": unit.kind.value,
        "tons": unit.tons,
        "troopers": unit.troopers,
        "motive": str(unit.motive or ""),
        "tech_base": unit.tech_base.value,
        "rules_level": unit.rules_level.value,
        "omni": unit.omni,
        "year": unit.year,
        "bv": unit.bv,
        "cost": unit.cost,
        "walk": unit.walk,
        "jump": unit.jump,
        "weight_class": str(weight_class(unit.kind, Fraction(unit.tons)) or ""),
        "build": unit.build if "v" in unit.build else dump(built) if (built := unit.built) else {},
        "bv_worked": "bv" in unit.worked,
        "cost_worked": "cost" in unit.worked,
        "unofficial": unit.unofficial,
        "key": key_of(unit.kind, unit.chassis, unit.model, unit.troopers),
        "search": search_text(unit.kind, unit.chassis, name, unit.troopers),
    }
