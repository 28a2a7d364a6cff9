"""A design's strategic costs: typed in, or else worked out from its file, or from a starter design's parts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from campaigns.catalogue.models import Design, Figures
from campaigns.catalogue.selectors import known_to
from campaigns.catalogue.starter import Parts, starter_parts
from campaigns.core.models import Campaign
from campaigns.strategic.models import TypedCosts
from rules.builds.filed import as_filed
from rules.builds.storage import load
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.strategic import equipment, storage
from rules.strategic.costs import POINTS, Profile, Sheet, design_costs
from rules.strategic.loadout import Costed, Loadout, costed, parts_in
from rules.units import Kind
from rules.working import Worked

VALUES = ("production", "ready", "active", "repair")


@dataclass(frozen=True)
class Quote:
    """With a `problem`, the design cannot be fielded. If only its price is unknown, `costed` has the other values."""

    design: Figures
    costed: Costed | None = None
    source: str = ""
    problem: str = ""

    @property
    def profile(self) -> Profile:
        if self.problem or not self.costed:
            raise Refusal(f"{self.design.name} has no costs yet: {self.problem}. Type them in under Design costs.")
        return self.costed.profile


def from_build(design: Figures, build: Mapping[str, Any]) -> Loadout:
    if "v" in build:
        build = as_filed(load(build))
    engine, armor, sinks = (build.get(part, {}) for part in ("engine", "armor", "heat_sinks"))
    if not (build.get("slots") and armor.get("points") and "count" in sinks and design.walk):
        raise Refusal("its file lacks its slots, armor, heat sinks or speed")
    points, tons = sum(armor["points"].values()), Fraction(design.tons)
    return Loadout(
        tons,
        design.walk,
        design.jump or 0,
        equipment.engine_tons(engine.get("rating", 0), engine.get("type", "")),
        points,
        equipment.armor_tons(points, armor.get("type", ""), clan=armor.get("clan", False)),
        sinks["count"] * (2 if sinks.get("type") in ("double", "laser") else 1),
        *parts_in((slot for slots in build["slots"].values() for slot in slots), superheavy=tons > 100),
    )


def from_parts(design: Figures, parts: Parts) -> Loadout:
    walk, jump = design.walk or 0, design.jump or 0
    items = {equipment.item_called(name): many for name, many in parts.equipment.items()}
    items |= {item: many for item, many in ((equipment.JET, jump), (equipment.ACTUATOR, parts.actuators)) if many}
    return Loadout(
        Fraction(design.tons),
        walk,
        jump,
        equipment.engine_tons(int(design.tons) * walk, parts.engine),
        parts.armor_points,
        equipment.armor_tons(parts.armor_points, parts.armor, clan=False),
        parts.dissipation,
        items,
        {equipment.item_called(name): Fraction(tons) for name, tons in parts.ammo.items()},
    )


def typed_in(rules: Ruleset, profile: Profile, sheet: Sheet | None) -> Costed:
    if sheet is None:
        return Costed(profile, tuple(Worked(v.title(), POINTS).plus("Typed in", getattr(profile, v)) for v in VALUES))
    sums = design_costs(rules, sheet)
    production, ready, active, repair = (each.whole for each in sums)
    return Costed(replace(profile, production=production, ready=ready, active=active, repair=repair), sums)


def _quote(rules: Ruleset, design: Figures, build: Mapping[str, Any], typed: TypedCosts | None, **how: bool) -> Quote:
    if design.kind != Kind.MECH:
        raise Refusal("only 'Mechs take part")
    if typed and typed.profile:
        sheet = storage.load(Sheet, typed.sheet) if typed.sheet else None
        return Quote(design, typed_in(rules, storage.load(Profile, typed.profile), sheet), "Typed in")
    if build:
        loadout, source = from_build(design, build), "From its file"
    elif parts := starter_parts().get(design.name):
        loadout, source = from_parts(design, parts), "Starter figures"
    else:
        raise Refusal("no .mtf file has been imported for it")
    price = typed.price if typed else design.cost
    found = costed(rules, loadout, price or 0, **how)
    if price is None:
        known = tuple(each for each in found.workings if each.title != "Repair")
        return Quote(design, replace(found, workings=known), source, "its price in C-bills is unknown")
    return Quote(design, found, source)


def quotes(
    campaign: Campaign, rules: Ruleset, designs: Iterable[Figures], *, case: bool = False, gauss: bool = False
) -> dict[str, Quote]:
    """By name, for designs or for units."""
    named = {design.name: design for design in designs}
    listed = [each for each in named.values() if isinstance(each, Design)]
    builds = dict(Design._base_manager.filter(pk__in=[each.pk for each in listed]).values_list("name", "build"))
    if unread := named.keys() - builds.keys():
        builds |= known_to(campaign).filter(kind=Kind.MECH, name__in=unread).values_list("name", "build")
    typed = {each.design: each for each in TypedCosts.objects.filter(campaign=campaign, design__in=named)}
    found = {}
    for name, design in named.items():
        try:
            found[name] = _quote(rules, design, builds.get(name, {}), typed.get(name), case=case, gauss=gauss)
        except Refusal as refusal:
            found[name] = Quote(design, problem=refusal.message)
    return found
