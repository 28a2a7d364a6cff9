"""A design's strategic costs: typed in, or else worked out from its build."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from campaigns.catalogue.models import Design, Figures
from campaigns.catalogue.selectors import known_to
from campaigns.core.models import Campaign
from campaigns.strategic.models import TypedCosts
from rules.builds.build import Build
from rules.builds.construction import armor_tons, engine_tons
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.strategic import storage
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


def from_build(build: Build) -> Loadout:
    if not (build.contents and build.armor and build.walk):
        raise Refusal("its file lacks its slots, armor or speed")
    points = sum(build.armor.values())
    return Loadout(
        build.tonnage,
        build.walk,
        build.jump,
        engine_tons(build.engine_rating, build.engine),
        points,
        armor_tons(points, build.armor_type, clan=build.clan_armor),
        build.cooling,
        *parts_in((slot for slots in build.contents.values() for slot in slots), superheavy=build.tons > 100),
    )


def typed_in(rules: Ruleset, profile: Profile, sheet: Sheet | None) -> Costed:
    if sheet is None:
        return Costed(profile, tuple(Worked(v.title(), POINTS).plus("Typed in", getattr(profile, v)) for v in VALUES))
    sums = design_costs(rules, sheet)
    production, ready, active, repair = (each.whole for each in sums)
    return Costed(replace(profile, production=production, ready=ready, active=active, repair=repair), sums)


def _quote(rules: Ruleset, design: Figures, build: Build | None, typed: TypedCosts | None, **how: bool) -> Quote:
    if design.kind != Kind.MECH:
        raise Refusal("only 'Mechs take part")
    if typed and typed.profile:
        sheet = storage.load(Sheet, typed.sheet) if typed.sheet else None
        return Quote(design, typed_in(rules, storage.load(Profile, typed.profile), sheet), "Typed in")
    if not build:
        raise Refusal("no .mtf file has been imported for it")
    loadout, source = from_build(build), "From its build"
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
    deferred = {each.pk for each in named.values() if "build" in each.get_deferred_fields()}
    loaded = Design._base_manager.in_bulk(deferred)
    builds = {name: loaded.get(each.pk, each).built for name, each in named.items()}
    if unread := [name for name, build in builds.items() if not (build or isinstance(named[name], Design))]:
        builds |= {
            each.name: each.built for each in known_to(campaign).defer(None).filter(kind=Kind.MECH, name__in=unread)
        }
    typed = {each.design: each for each in TypedCosts.objects.filter(campaign=campaign, design__in=named)}
    found = {}
    for name, design in named.items():
        try:
            found[name] = _quote(rules, design, builds[name], typed.get(name), case=case, gauss=gauss)
        except Refusal as refusal:
            found[name] = Quote(design, problem=refusal.message)
    return found
