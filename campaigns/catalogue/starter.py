"""The designs that Warchest ships."""

import tomllib
from decimal import Decimal
from functools import cache
from importlib.resources import files
from typing import Any

from django.db.models import BooleanField, ExpressionWrapper, Q

from campaigns.catalogue.designs import values_of
from campaigns.catalogue.gaining import offer_builds
from campaigns.catalogue.models import Design
from campaigns.catalogue.names import has_squad_size, names_in, with_aliases
from campaigns.catalogue.starter_builds import starter_builds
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
        build=starter_builds().get(f"{chassis} {model}".strip(), {}),
    )


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "starter.toml").read_text("utf-8"), parse_float=Decimal)


@cache
def starter_units() -> tuple[Listed, ...]:
    return tuple(_listed(group, row) for group in _data()["group"] for row in group["designs"])


@cache
def _values() -> dict[str, dict[str, Any]]:
    """By key."""
    return {values["key"]: values for values in map(values_of, starter_units())}


def install_starter_designs() -> None:
    """Add those that the site lacks, and the builds that it lacks. One that an import has brought keeps its figures."""
    wanted = _values()
    there = Design.objects.filter(campaign=None, key__in=wanted)
    lacks_build = ExpressionWrapper(Q(build={}), BooleanField())
    found = list(there.values_list("key", "name", "search", "starter", "tons", lacks_build))
    if not all(starter for _, _, _, starter, *_ in found):
        there.update(starter=True)
    built = 0
    for key, name, search, _, tons, bare in found:
        values = wanted[key]
        # MegaMek no longer knows these squads without their size.
        if has_squad_size(values["name"]) and not has_squad_size(name):
            aliased = with_aliases(values["search"], names_in(search)[1])
            there.filter(key=key).update(name=values["name"], search=aliased)
        if bare and values["build"] and tons == values["tons"]:
            built += there.filter(key=key).update(build=values["build"])
    missing = wanted.keys() - {key for key, *_ in found}
    # Two campaigns may be founded at once.
    Design.objects.bulk_create(
        [Design(**values, starter=True) for key, values in wanted.items() if key in missing], ignore_conflicts=True
    )
    if built or (found and missing):
        offer_builds()
