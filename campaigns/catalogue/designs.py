"""Turns a listed unit into a design."""

from fractions import Fraction

from campaigns.catalogue.models import Design
from campaigns.catalogue.names import full_name, key_of, search_text
from campaigns.formats.listed import Listed
from rules.units import weight_class


def design_from(unit: Listed) -> Design:
    """Not yet saved."""
    name = full_name(unit.chassis, unit.model)
    return Design(
        name=name,
        chassis=unit.chassis,
        kind=unit.kind.value,
        tons=unit.tons,
        troopers=unit.troopers,
        motive=str(unit.motive or ""),
        tech_base=unit.tech_base.value,
        rules_level=unit.rules_level.value,
        omni=unit.omni,
        year=unit.year,
        bv=unit.bv,
        cost=unit.cost,
        walk=unit.walk,
        jump=unit.jump,
        weight_class=str(weight_class(unit.kind, Fraction(unit.tons)) or ""),
        unofficial=unit.unofficial,
        key=key_of(unit.kind, unit.chassis, unit.model, unit.troopers),
        search=search_text(unit.kind, unit.chassis, name),
    )
