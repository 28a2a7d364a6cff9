"""Building with Construction Points: plan the units freely, roll each one's design once, and have a GM accept them."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import Any
from uuid import UUID

from campaigns.catalogue.models import Design
from campaigns.catalogue.tables import Table
from campaigns.core import approvals
from campaigns.core.action import action
from campaigns.core.errors import Conflict
from campaigns.core.force_actions import require_word
from campaigns.core.models import Approval, Category, Currency, Force, Member, Seat
from campaigns.core.operation import Operation
from campaigns.core.rights import command, new_owner, require_owner, seat_of
from campaigns.roster import wishes
from campaigns.roster.models import Crew, Unit
from campaigns.roster.names import one
from campaigns.roster.steps import acquire, decimal, enlist, units_of, worth_of
from campaigns.roster.wishes import Wish
from rules.chaos.construction import Recruit, construction_cost
from rules.chaos.infantry import anti_mech_skill
from rules.chaos.rating import force_points
from rules.names import count, listed
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.units import TROOPS, WEIGHED, Kind, Rating, RulesLevel, WeightClass, typical_tons
from rules.working import Worked, number

FULL_POINT = 5
STANDARD_LANCE = ((WeightClass.HEAVY, Recruit(3, 4)), *[(WeightClass.MEDIUM, Recruit(4, 5))] * 3)


def cost_of(rules: Ruleset, unit: Unit, crew: Crew) -> Worked:
    piloting = int(rules["start.piloting"]) if unit.troops or crew.piloting is None else crew.piloting
    return construction_cost(rules, unit.spec, Recruit(crew.gunnery, piloting, tuple(crew.abilities), crew.edge))


def _crew(op: Operation, unit: Unit) -> Crew:
    assert unit.crew_id
    return op.get(Crew, unit.crew_id)


def _seat(op: Operation, unit: Unit) -> Seat:
    seat = seat_of(op, op.get(Force, unit.force_id), unit.owner_id)
    assert seat
    return seat


def _charge(op: Operation, unit: Unit) -> Worked:
    """Take from the owner's CP, or give back, the difference between the unit's cost and what was paid for it."""
    cost = cost_of(op.rules, unit, _crew(op, unit))
    halves, seat = int(cost.value * 2), _seat(op, unit)
    op.post(seat, Currency.CP, unit.cp_halves - halves, Category.CONSTRUCTION, f"{unit} with {_crew(op, unit)}")
    op.save(unit, cp_halves=halves)
    return cost


def _show_charge(op: Operation, unit: Unit) -> None:
    cost = _charge(op, unit)
    op.show(cost)
    op.outcome.headline = f"{number(cost.value)} CP, leaving {number(_seat(op, unit).cp_left)}"


def covers(approval: Approval, owner_id: UUID | None) -> bool:
    """Whether a request for acceptance takes in this player's units."""
    return approval.payload.get("owner") in (None, str(owner_id))


def _open_for_changes(op: Operation, force: Force, owner_id: UUID | None) -> Force:
    """A GM accepts only what was asked for. Another newcomer's request is not about these units, and stands."""
    for approval in op.rows(Approval, force=force, status=Approval.Status.WAITING):
        if approval.kind == ACCEPT.kind and covers(approval, owner_id):
            op.save(approval, status=Approval.Status.LAPSED)
            op.note(f"The request to {approval.summary} lapses.")
    return force


def _under_construction(op: Operation, unit: Unit) -> Force:
    force = command(op, unit.force_id)
    if not unit.provisional:
        raise Conflict(f"{unit} is no longer under construction.")
    require_owner(op, force, unit.owner_id, str(unit))
    return _open_for_changes(op, force, unit.owner_id)


def _builder(op: Operation, force: Force, owner: Member | None) -> Member:
    command(op, force)
    if op.rules.fortune:
        raise Refusal("Companies buy their units with C-bills. There are no Construction Points in this campaign.")
    builder = new_owner(op, force, owner)
    if builder is None:
        raise Refusal(f"{force} has no player whose CP could pay for this.")
    require_owner(op, force, builder.pk, "That share of CP")
    _open_for_changes(op, force, builder.pk)
    return builder


def _skills(unit: Unit, recruit: Recruit) -> dict[str, Any]:
    piloting: int | None = recruit.piloting
    if unit.troops:
        piloting = None if unit.kind == Kind.INFANTRY else anti_mech_skill(unit.spec, recruit.gunnery)
    return {
        "gunnery": recruit.gunnery,
        "piloting": piloting,
        "abilities": list(recruit.abilities),
        "edge": recruit.edge,
    }


def _plan(op: Operation, force: Force, owner: Member, plan: Unit, recruit: Recruit, crew_name: str = "") -> Unit:
    plan.name = plan.spec.label
    crew = enlist(op, force, plan.kind, name=crew_name, owner=owner, size=plan.crew_size, **_skills(plan, recruit))
    return acquire(
        op, force, plan.figures(), origin="", owner=owner, crew=crew, provisional=True, awaits=Unit.Awaits.ROLL
    )


def _ordinary(force: Force, unit: Unit) -> Wish:
    return Wish(unit.kind, unit.spec.weight_class or "", Rating.D, force.faction)


def ordinary_tables(op: Operation, force: Force, units: Sequence[Unit]) -> dict[Wish, Table]:
    """The force's own D-rated tables for these units. Where the catalogue cannot fill one, a note says so."""
    tables = {}
    for wish, unit in {_ordinary(force, unit): unit for unit in units}.items():
        try:
            tables[wish] = wishes.table_of(op, wish)
        except Refusal:
            op.note(_no_table(op, unit))
    return tables


def _no_table(op: Operation, unit: Unit) -> str:
    way_out = "Roll it by itself on your own book, or plan" if op.campaign.own_tables else "Plan"
    return (
        f"The catalogue has no table to roll {one(unit.sort)} on in {op.campaign.year}. "
        f"{way_out} something else in its place."
    )


def add_plan(
    op: Operation,
    *,
    force: Force,
    kind: str,
    weight_class: str,
    protomechs: int,
    recruit: Recruit,
    crew_name: str,
    owner: Member | None,
) -> Unit:
    builder = _builder(op, force, owner)
    if kind == Kind.PROTOMECH and not force.clan:
        raise Refusal("Only a Clan force can start with ProtoMechs. Others look for them on the market.", field="kind")
    if not 1 <= protomechs <= FULL_POINT:
        raise Refusal(f"A Point has from 1 to {FULL_POINT} ProtoMechs.", field="protomechs")
    plan = Unit(kind=kind, troopers=protomechs if kind == Kind.PROTOMECH else int(kind in TROOPS))
    if kind in WEIGHED:
        if not weight_class:
            raise Refusal("Choose a weight class.", field="weight_class")
        plan.tons = Decimal(typical_tons(kind, WeightClass(weight_class)))
    unit = _plan(op, force, builder, plan, recruit, crew_name)
    _show_charge(op, unit)
    return unit


@action("roster.plan")
def plan_unit(
    op: Operation,
    *,
    force: Force,
    kind: str,
    weight_class: str = "",
    protomechs: int = FULL_POINT,
    recruit: Recruit = Recruit(),  # noqa: B008 (frozen)
    crew_name: str = "",
    owner: Member | None = None,
) -> None:
    unit = add_plan(
        op,
        force=force,
        kind=kind,
        weight_class=weight_class,
        protomechs=protomechs,
        recruit=recruit,
        crew_name=crew_name,
        owner=owner,
    )
    ordinary_tables(op, force, [unit])
    op.record(
        f"{unit.owner} planned a unit for {force}: {unit.sort}, {_crew(op, unit).skills}",
        page=force.url("build"),
        id=str(unit.pk),
    )


@action("roster.plan")
def plan_standard_lance(op: Operation, *, force: Force, owner: Member | None = None) -> None:
    builder = _builder(op, force, owner)
    units = []
    for weight, recruit in STANDARD_LANCE:
        plan = Unit(kind=Kind.MECH, tons=Decimal(typical_tons(Kind.MECH, weight)))
        units.append(_plan(op, force, builder, plan, recruit))
        op.show(_charge(op, units[-1]))
    ordinary_tables(op, force, units)
    op.record(f"{builder} planned the standard lance for {force}", page=force.url("build"))


@action("roster.plan")
def replan_crew(op: Operation, *, unit: Unit, recruit: Recruit, crew_name: str = "") -> None:
    force, crew = _under_construction(op, unit), _crew(op, unit)
    op.save(crew, name=crew_name or crew.name, **_skills(unit, recruit))
    _show_charge(op, unit)
    op.record(f"{op.member} made {crew} {crew.skills} for {force}", page=force.url("build"))


@action("roster.plan")
def drop_plan(op: Operation, *, unit: Unit, reason: str = "") -> None:
    force = _under_construction(op, unit)
    if unit.awaits != Unit.Awaits.ROLL:
        require_word(op, reason, "remove a unit once it is rolled, since building it again would be a second roll")
    op.post(_seat(op, unit), Currency.CP, unit.cp_halves, Category.CONSTRUCTION, f"Removed: {unit}")
    op.retire(unit)
    op.retire(_crew(op, unit))
    op.record(f"{op.member} removed {unit} from {force}", page=force.url("build"))


def _give_design(op: Operation, unit: Unit, design: Design) -> None:
    figures = design.figures()
    if unit.kind == Kind.PROTOMECH and design.troopers != unit.troopers:
        share = Fraction(unit.troopers, design.troopers)
        figures |= {name: figures[name] and round(figures[name] * share) for name in ("bv", "cost")}
        figures |= {"troopers": unit.troopers, "tons": round(decimal(Fraction(design.tons) * share), 3)}
    op.save(unit, awaits="", worth=worth_of(op, figures), **figures)
    _charge(op, unit)


def _needs_no_attempt(force: Force, wish: Wish) -> bool:
    ordinary = wish.design is None and wish.table == force.faction and wish.rating in (Rating.D, Rating.F)
    return ordinary or wishes.plain_infantry(wish)


@action("roster.roll")
def roll_design(op: Operation, *, unit: Unit, wish: Wish, faces: Sequence[int] | None = None) -> None:
    """`faces` are for the attempt at something better, or, with no attempt, for the table."""
    force = _under_construction(op, unit)
    if unit.awaits != Unit.Awaits.ROLL:
        raise Conflict(f"{unit} has had its roll.")
    sort, weight = unit.sort, unit.spec.weight_class or ""
    if wish.design:
        wishes.require_fit(op, wish.design, unit.kind, weight)
    wish = wishes.checked(op, force, replace(wish, kind=unit.kind, weight_class=weight))
    table = None if wish.own_book or wish.design else wishes.table_of(op, wish)
    verdict = ""
    if _needs_no_attempt(force, wish):
        op.note("This needs no availability roll.")
    else:
        fallback = Wish(unit.kind, weight, Rating.D, force.faction, own_book=wish.own_book)
        fallback_table = None if wish.own_book else wishes.table_of(op, fallback)
        target = wishes.target_for(op, force, wish, weighed=not op.rules["switch.no_weight_modifier_at_construction"])
        if unit.kind == Kind.INFANTRY:
            op.save(unit, rules_level=RulesLevel.ADVANCED)
            _charge(op, unit)
        op.show(target)
        op.outcome.headline = wishes.odds(target.whole)
        op.outcome.quotes.append(str(target.whole))
        op.note(f"One attempt at {wish}. A failure gives a random D-rated {sort} from the force's own table.")
        rolled = op.roll(f"for {wish}, against {target.whole}+", typed=faces)
        verdict, faces = f" ({rolled} against {target.whole}+)", None
        if rolled < target.whole:
            wish, table = fallback, fallback_table
            op.save(unit, rules_level=RulesLevel.INTRODUCTORY)
            _charge(op, unit)
    op.save(unit, origin=f"Built with the force: {wish}")
    design = wish.design or (wishes.roll_on(op, table, faces) if table else None)
    if design:
        _give_design(op, unit, design)
        op.record(f"{force} rolled for its {sort}{verdict} and got {unit}", page=force.url("build"))
    else:
        op.save(unit, awaits=Unit.Awaits.BOOK)
        op.note("Roll on that table in your book, and enter the design.")
        op.record(f"{force} may roll for {wish}{verdict}", page=unit.url("plan_book"))


@action("roster.roll")
def roll_remaining(op: Operation, *, force: Force) -> None:
    """Random D-rated designs for the actor's unrolled units; for a GM who has none, for everyone's."""
    command(op, force)
    waiting = op.rows(Unit, force=force, awaits=Unit.Awaits.ROLL)
    units = [unit for unit in waiting if unit.owner_id == op.member.pk] or (waiting if op.member.is_gm else [])
    if not units:
        raise Conflict("None of your units is waiting for a roll.")
    tables = ordinary_tables(op, force, units)
    left = [unit for unit in units if _ordinary(force, unit) not in tables]
    if not (units := [unit for unit in units if unit not in left]):
        raise Refusal(_no_table(op, left[0]))
    op.note(f"One roll each for {count(len(units), 'unit')}, on the force's own D-rated tables.")
    for unit in units:
        wish = _ordinary(force, unit)
        op.save(unit, origin=f"Built with the force: {wish}")
        _give_design(op, unit, wishes.roll_on(op, tables[wish]))
    rest = f", leaving {listed(one(unit.sort) for unit in left)} unrolled" if left else ""
    op.record(f"{force} rolled {listed(str(unit) for unit in units)}{rest}", page=force.url("build"))


@action("roster.roll")
def enter_design(op: Operation, *, unit: Unit, design: Design) -> None:
    force = _under_construction(op, unit)
    if unit.awaits != Unit.Awaits.BOOK:
        raise Conflict(f"{unit} is not waiting for a result from your book.")
    wishes.require_book_result(op, design, unit.kind, unit.spec.weight_class)
    if unit.kind == Kind.INFANTRY and design.spec.grade == "advanced" != unit.spec.grade:
        raise Refusal(f"{design} is Advanced rules infantry, which this roll did not win.", field="design")
    op.note(f"{unit.origin}.")
    _give_design(op, unit, design)
    op.record(f"{force} rolled {unit} on the player's own book", page=force.url("build"))


def _accept(op: Operation, approval: Approval) -> None:
    force = op.get(Force, approval.force_id)
    units = [unit for unit in op.rows(Unit, force=force, provisional=True) if covers(approval, unit.owner_id)]
    if unrolled := [unit for unit in units if unit.awaits]:
        raise Refusal(f"Every unit needs its design first. Still to roll: {listed(unit.sort for unit in unrolled)}.")
    if not units and not (force.building and units_of(op, force)):
        raise Refusal("There is nothing to accept yet. Add a unit first.")
    for unit in units:
        op.save(unit, provisional=False)
    if not op.rules.fortune:
        op.show(force_points(op.rules, (unit.spec for unit in units_of(op, force))))
    builders = {unit.owner_id for unit in (units_of(op, force) if force.building else units)}
    for seat in op.rows(Seat, force=force):
        if seat.cp and seat.member_id in builders:
            op.note(f"{op.get(Member, seat.member_id)} loses {number(seat.cp_left)} unspent CP.")
            op.post(seat, Currency.CP, -seat.cp, Category.START, "Unspent CP lost")
        elif seat.cp and force.building:
            op.note(f"{op.get(Member, seat.member_id)} has built nothing yet, and keeps {number(seat.cp_left)} CP.")
    what = str(force) if force.building else f"{count(len(units), 'new unit')} for {force}"
    op.save(force, stage=Force.Stage.ACTIVE)
    op.record(f"{op.member} accepted {what}", page=force.path)


ACCEPT = approvals.Request("force.accept", _accept)


@action("force.submit")
def submit_force(op: Operation, *, force: Force) -> None:
    """The whole force; or, once that is accepted, the units of a player who joined later."""
    command(op, force)
    own = not force.building and op.rows(Unit, force=force, provisional=True, owner=op.member)
    if not (force.building or own or op.member.is_gm):
        raise Refusal("You have no new units to finish. A new player finishes their own, or a GM does it for them.")
    summary = "enter the campaign" if force.building else "add a new player's units"
    approvals.ask_gm(op, ACCEPT, force, summary, {"owner": str(op.member.pk)} if own else {})
