"""Buying what a roll has found, and hiring."""

from collections.abc import Sequence
from contextlib import nullcontext
from decimal import Decimal
from typing import Any
from uuid import UUID

from campaigns.catalogue.figures import ask_for_unknowns, completed, purchase_price
from campaigns.catalogue.models import Design
from campaigns.catalogue.selectors import require_usable
from campaigns.core.action import action
from campaigns.core.models import Category, Force, Member
from campaigns.core.operation import Operation
from campaigns.core.rights import new_owner, other_owner, require_owner, seat_of
from campaigns.market.models import HIRED, Search
from campaigns.market.searches import require_status
from campaigns.roster.actions import seat_crew
from campaigns.roster.models import Crew, Gear, Unit
from campaigns.roster.purse import may_spend, pay
from campaigns.roster.refits import arm_platoon, equip_platoon
from campaigns.roster.steps import acquire, enlist, require_room, require_serving, roll_skills
from rules.chaos import crews, infantry, prices
from rules.names import name_of
from rules.refusal import Refusal
from rules.units import SHIPS, TROOPS, Kind, RulesLevel

Faces = Sequence[int] | None
MOST_TROOPERS = 50


def _buyer(op: Operation, force: Force, on_behalf_of: UUID | None) -> Member | None:
    """A player buys for themselves. A GM from outside the force buys for the player whom it concerns."""
    inside = seat_of(op, force, op.member.pk)
    return new_owner(op, force, None if inside else other_owner(op, force, on_behalf_of))


def _recruit(op: Operation, force: Force, kind: str, name: str, owner: Member | None, bonus: int, faces: Faces) -> Crew:
    require_room(op, force, unit=kind in TROOPS)
    skills = roll_skills(op, name or f"a new {crews.TITLES[Kind(kind)]}", bonus=bonus, faces=faces)
    return enlist(op, force, kind, name=name, gunnery=skills.gunnery, piloting=skills.piloting, owner=owner)


def _buy_unit(
    op: Operation,
    force: Force,
    figures: dict[str, Any],
    owner: Member | None,
    *,
    origin: str,
    name: str,
    bonus: int,
    faces: Faces,
) -> None:
    """Platoons and squads come with their troopers, who roll for their skills."""
    ask_for_unknowns(op, figures)
    troops = figures["kind"] in TROOPS
    bill = purchase_price(op.rules, Unit(**figures))
    bill = bill.joined(op.rules.economy.charged(crews.bonus_cost(op.rules, bonus))) if troops else bill
    category = Category.HIRING if figures["kind"] == Kind.INFANTRY else Category.MARKET
    paid = pay(op, force, bill, category, f"Bought {figures['name']}", member_id=owner.pk if owner else None)
    crew = _recruit(op, force, figures["kind"], name, owner, bonus, faces) if troops else None
    unit = acquire(op, force, figures, origin=origin, owner=owner, crew=crew)
    if not troops:
        op.note("It comes without a crew.")
    skills = f", Gunnery {crew.gunnery}," if crew else ""
    op.record(f"{force} bought {unit}{skills} for {paid}", page=unit.path, id=str(unit.pk))


def _take_offer(op: Operation, search: Search, sought: Search.Sought, platoon: Unit | None = None) -> Force:
    force = may_spend(op, search.force_id)
    require_status(search, Search.Status.OFFERED)
    if search.sought != sought:
        raise Refusal(f"That offer is for {search.get_sought_display().lower()}.")
    if platoon:
        require_serving(op, platoon, force)
    op.save(search, status=Search.Status.BOUGHT)
    return force


@action("market.buy")
def buy_unit(op: Operation, *, search: Search, crew_name: str = "", bonus: int = 0, faces: Faces = None) -> None:
    force = _take_offer(op, search, Search.Sought.UNIT)
    origin = f"Bought on the market: {search.label}"
    owner, figures = _buyer(op, force, search.owner_id), completed(op.campaign, search)
    _buy_unit(op, force, figures, owner, origin=origin, name=crew_name, bonus=bonus, faces=faces)


@action("market.buy")
def buy_item(op: Operation, *, search: Search) -> None:
    force, bill = _take_offer(op, search, Search.Sought.ITEM), prices.experimental_item_price(op.rules)
    paid = pay(op, force, bill, Category.MARKET, f"Bought {search}")
    op.save(Gear(force=force, name=search.name, sort=Gear.Sort.EXPERIMENTAL))
    op.note("It goes into the force's stores. A refit installs it.")
    op.record(f"{force} bought {search} for {paid}", page=force.path)


@action("market.buy")
def buy_infantry_gear(op: Operation, *, search: Search, platoon: Unit) -> None:
    _take_offer(op, search, Search.Sought.INFANTRY_GEAR, platoon)
    equip_platoon(op, platoon, search.name, level=RulesLevel(search.rules_level))


@action("market.buy")
def buy_field_gun(op: Operation, *, search: Search, platoon: Unit, cbills_each: int) -> None:
    _take_offer(op, search, Search.Sought.FIELD_GUN, platoon)
    arm_platoon(op, platoon, search.name, guns=1, cbills_each=cbills_each)


@action("market.hire")
def hire_infantry(
    op: Operation,
    *,
    force: Force,
    design: Design | None = None,
    motive: str = "foot",
    troopers: int = 28,
    crew_name: str = "",
    bonus: int = 0,
    faces: Faces = None,
) -> None:
    """A Standard rules platoon: a listed design, or so many troopers of one motive type."""
    may_spend(op, force)
    if design:
        require_usable(op, design)
        if design.kind != Kind.INFANTRY or design.spec.grade != "standard":
            with op.overridable() if design.kind == Kind.INFANTRY else nullcontext():
                raise Refusal(
                    f"{design} needs an availability roll. Only Standard rules infantry is hired freely.",
                    field="design",
                )
    elif not 1 <= troopers <= MOST_TROOPERS:
        raise Refusal(f"A platoon has from 1 to {MOST_TROOPERS} troopers.", field="troopers")
    else:
        name = f"{name_of(motive)} Platoon"
        design = Design(name=name, chassis=name, kind=Kind.INFANTRY, motive=motive, troopers=troopers, tons=Decimal(0))
        design.rules_level = RulesLevel.STANDARD
    with op.overridable():
        infantry.require_a_platoon(op.rules, design.troopers)
    _buy_unit(op, force, design.figures(), new_owner(op, force), origin=HIRED, name=crew_name, bonus=bonus, faces=faces)


@action("market.hire")
def hire_crew(
    op: Operation,
    *,
    force: Force,
    kind: str = "",
    unit: Unit | None = None,
    crew_name: str = "",
    bonus: int = 0,
    faces: Faces = None,
) -> None:
    """For a unit that has none, or as a spare of some kind."""
    may_spend(op, force)
    if unit:
        require_serving(op, unit, force)
        require_owner(op, force, unit.owner_id, str(unit))
        if unit.crew_id:
            raise Refusal(f"{unit} already has a crew.", field="post")
        cost = crews.hiring_cost(op.rules, Kind(unit.kind), tons=unit.spec.tons, pilots=unit.troopers)
    elif kind in (*SHIPS, Kind.PROTOMECH):
        raise Refusal("That crew is priced by its ship or Point. Buy the unit first.", field="post")
    else:
        cost = crews.hiring_cost(op.rules, Kind(kind))
    kind, owner = unit.kind if unit else kind, _buyer(op, force, unit.owner_id if unit else None)
    bill = cost.joined(crews.bonus_cost(op.rules, bonus))
    pay(op, force, bill, Category.HIRING, f"Hired: {crews.TITLES[Kind(kind)]}", member_id=owner.pk if owner else None)
    crew = _recruit(op, force, kind, crew_name, owner, bonus, faces)
    if unit:
        op.save(crew, size=unit.crew_size)
        seat_crew(op, unit, crew)
    op.record(f"{force} hired {crew}, {crew.skills}{f', for {unit}' if unit else ''}", page=crew.path, id=str(crew.pk))
