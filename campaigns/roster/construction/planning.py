"""Planning units and their crews, which is free to change until they are rolled."""

from decimal import Decimal
from typing import Any

from campaigns.core.action import action
from campaigns.core.force_actions import require_word
from campaigns.core.models import Category, Currency, Force, Member
from campaigns.core.operation import Operation
from campaigns.core.rights import command, new_owner, require_owner
from campaigns.roster.construction.rolling import ordinary_tables
from campaigns.roster.construction.steps import charge, crew_of, open_for_changes, paying_seat, under_construction
from campaigns.roster.models import Unit
from campaigns.roster.steps import acquire, enlist
from rules.chaos.construction import Recruit, construction_cost
from rules.chaos.infantry import anti_mech_skill
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.units import TROOPS, WEIGHED, Kind, WeightClass, typical_tons
from rules.working import Number, number

FULL_POINT = 5
STANDARD_LANCE = ((WeightClass.HEAVY, Recruit(3, 4)), *[(WeightClass.MEDIUM, Recruit(4, 5))] * 3)


def _show_charge(op: Operation, unit: Unit) -> None:
    cost = charge(op, unit)
    op.show(cost)
    op.outcome.headline = f"{number(cost.value)} CP, leaving {number(paying_seat(op, unit).cp_left)}"


def _builder(op: Operation, force: Force, owner: Member | None) -> Member:
    command(op, force)
    if not op.rules.economy.has_cp:
        raise Refusal("Companies buy their units with C-bills. There are no Construction Points in this campaign.")
    builder = new_owner(op, force, owner)
    if builder is None:
        raise Refusal(f"{force} has no player whose CP could pay for this.")
    require_owner(op, force, builder.pk, "That share of CP")
    open_for_changes(op, force, builder.pk)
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
        f"{unit.owner} planned a unit for {force}: {unit.sort}, {crew_of(op, unit).skills}",
        page=force.url("build"),
        id=str(unit.pk),
    )


def _mech(weight: WeightClass) -> Unit:
    return Unit(kind=Kind.MECH, tons=Decimal(typical_tons(Kind.MECH, weight)))


def standard_lance_cp(rules: Ruleset) -> Number:
    return sum(construction_cost(rules, _mech(weight).spec, recruit).value for weight, recruit in STANDARD_LANCE)


def add_standard_lance(op: Operation, force: Force, owner: Member | None) -> list[Unit]:
    builder = _builder(op, force, owner)
    units = []
    for weight, recruit in STANDARD_LANCE:
        units.append(_plan(op, force, builder, _mech(weight), recruit))
        op.show(charge(op, units[-1]))
    return units


@action("roster.plan")
def plan_standard_lance(op: Operation, *, force: Force, owner: Member | None = None) -> None:
    units = add_standard_lance(op, force, owner)
    ordinary_tables(op, force, units)
    op.record(f"{units[0].owner} planned the standard lance for {force}", page=force.url("build"))


@action("roster.plan")
def replan_crew(op: Operation, *, unit: Unit, recruit: Recruit, crew_name: str = "") -> None:
    force, crew = under_construction(op, unit), crew_of(op, unit)
    op.save(crew, name=crew_name or crew.name, **_skills(unit, recruit))
    _show_charge(op, unit)
    op.record(f"{op.member} made {crew} {crew.skills} for {force}", page=force.url("build"))


@action("roster.plan")
def drop_plan(op: Operation, *, unit: Unit, reason: str = "") -> None:
    force = under_construction(op, unit)
    if unit.awaits != Unit.Awaits.ROLL:
        require_word(op, reason, "remove a unit once it is rolled, since building it again would be a second roll")
    op.post(paying_seat(op, unit), Currency.CP, unit.cp_halves, Category.CONSTRUCTION, f"Removed: {unit}")
    op.retire(unit)
    op.retire(crew_of(op, unit))
    op.record(f"{op.member} removed {unit} from {force}", page=force.url("build"))
