"""The designs that a force may be chosen from: its faction's tables, or the variants of the miniatures at hand."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple
from uuid import UUID

from campaigns.catalogue.models import Design
from campaigns.catalogue.rollable import RollableTable
from campaigns.catalogue.selectors import designs_in
from campaigns.catalogue.tables import SPECIAL_MODEL
from campaigns.core.models import Campaign
from campaigns.miniatures.chassis import model_of
from rules.factions import FACTIONS
from rules.units import SHIPS, Kind, RulesLevel, TechBase

# A variant on the faction's tables, against all the other variants of one chassis together.
ON_THE_TABLES, OFF_THE_TABLES = 200, 40


class Source(NamedTuple):
    """`found` is the sentence that a unit of this design keeps."""

    design: Design
    weight: int
    found: str


def from_tables(tables: Iterable[RollableTable]) -> list[Source]:
    return [
        Source(design, weight, f"Design: from {table.title}, chosen to meet the budget.")
        for table in tables
        for design, weight in table.weighted
    ]


def _usual(design: Design) -> bool:
    """Not one pilot's machine, and not an unarmed version."""
    variant = design.name.removeprefix(design.chassis)
    return design.starter or not (SPECIAL_MODEL.search(variant) or (design.kind == Kind.MECH and "(" in variant))


def from_miniatures(campaign: Campaign, faction: str, stock: Mapping[str, int], listed: set[UUID]) -> list[Source]:
    """`listed` are the designs on the faction's tables. As on those, only a Clan fields Clan designs."""
    designs = designs_in(campaign).exclude(kind__in=SHIPS).exclude(rules_level=RulesLevel.EXPERIMENTAL)
    if not FACTIONS[faction].clan:
        designs = designs.exclude(tech_base=TechBase.CLAN)
    owned = [name for name in designs.values_list("chassis", flat=True).distinct() if stock.get(model_of(name))]
    variants: dict[str, list[Design]] = defaultdict(list)
    for design in designs.filter(chassis__in=owned).order_by("key"):
        variants[model_of(design.chassis)].append(design)
    sources = []
    for every in variants.values():
        usual = [design for design in every if design.pk in listed or _usual(design)] or every
        for design in usual:
            weight = ON_THE_TABLES if design.pk in listed else max(1, OFF_THE_TABLES // len(usual))
            sources.append(Source(design, weight, "Design: a variant of a miniature at hand."))
    return sources
