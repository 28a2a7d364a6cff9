"""Merges a unit list into the site's catalogue, so that the order of imports does not matter."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from campaigns.catalogue.designs import design_from
from campaigns.catalogue.models import Design
from campaigns.catalogue.names import chassis_names, search_text
from campaigns.catalogue.selectors import site_designs
from campaigns.formats.listed import UnitList
from campaigns.formats.unit_lists import MEKBAY

BATCH = 500
OPTIONAL = ("year", "bv", "cost", "walk", "jump")
IMPORTED = (*Design().figures(), "weight_class", "unofficial", "search", "source", "base_guessed")


@dataclass(frozen=True)
class Tally:
    added: int
    changed: int
    unchanged: int
    repeats: int


def import_unit_list(unit_list: UnitList, progress: Callable[[int], object] = lambda done: None) -> Tally:
    """`progress` is told each time how many more of the list's units are dealt with."""
    arriving = _designs(unit_list)
    with transaction.atomic():
        known = {design.key: design for design in site_designs()}
        added = [design for key, design in arriving.items() if key not in known]
        revised = [_merged(known[key], design) for key, design in arriving.items() if key in known]
        changed = [design for design in revised if _imported(design) != _imported(known[design.key])]
        progress(len(unit_list.units) - len(added) - len(changed))
        for batch in _batches(added):
            Design.objects.bulk_create(batch, ignore_conflicts=True)
            progress(len(batch))
        for batch in _batches(changed):
            # An upsert, because bulk_update takes seconds for each thousand rows.
            Design.objects.bulk_create(batch, update_conflicts=True, unique_fields=["id"], update_fields=IMPORTED)
            progress(len(batch))
    return Tally(len(added), len(changed), len(revised) - len(changed), len(unit_list.units) - len(arriving))


def _batches(designs: list[Design]) -> list[list[Design]]:
    return [designs[start : start + BATCH] for start in range(0, len(designs), BATCH)]


def _imported(design: Design) -> dict[str, Any]:
    return {name: getattr(design, name) for name in IMPORTED}


def _designs(unit_list: UnitList) -> dict[str, Design]:
    """Of two rows for one design, an official one wins, and then the first."""
    designs: dict[str, Design] = {}
    for unit in sorted(unit_list.units, key=lambda unit: unit.unofficial):
        design = design_from(unit)
        design.source, design.base_guessed = unit_list.format, unit.mixed
        designs.setdefault(design.key, design)
    return designs


def _trust(design: Design) -> tuple[bool, bool]:
    """MekBay's figures are always current, and a MegaMek export may be years old."""
    return not design.unofficial, design.source == MEKBAY


def _merged(old: Design, new: Design) -> Design:
    """The more trusted of the two, or else the new one, with its gaps filled from the other."""
    best, other = (new, old) if _trust(new) >= _trust(old) else (old, new)
    merged = Design(id=old.pk, key=old.key, **_imported(best))
    if best.unofficial != other.unofficial:
        return merged
    for name in OPTIONAL:
        if getattr(merged, name) is None:
            setattr(merged, name, getattr(other, name))
    if best.base_guessed and (other is old or not other.base_guessed):
        merged.tech_base = other.tech_base
    if best.chassis in chassis_names(other.kind, other.chassis) and best.chassis != other.chassis:
        merged.chassis, merged.name = other.chassis, other.name
        merged.search = search_text(merged.kind, merged.chassis, merged.name)
    return merged
