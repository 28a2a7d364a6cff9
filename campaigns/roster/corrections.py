"""Setting the roster as it stands: for a force carried over from a campaign under way, or on the GM's word."""

from decimal import Decimal
from typing import Any

from campaigns.catalogue.models import Design
from campaigns.catalogue.selectors import require_usable
from campaigns.core import approvals
from campaigns.core.action import action
from campaigns.core.force_actions import being_entered, in_own_right, require_word
from campaigns.core.models import Force, Member
from campaigns.core.operation import Can, Operation
from campaigns.core.rights import command, new_owner, require_between_battles
from campaigns.roster.marks import marks_at
from campaigns.roster.models import Crew, Unit
from campaigns.roster.steps import acquire, discharge, enlist, require_serving, set_losses, unit_of
from rules.chaos import crews, training
from rules.names import count, listed, name_of
from rules.refusal import Refusal
from rules.units import TROOPS, Damage, Kind
from rules.working import number, signed


def _authorize(op: Operation, force: Force, reason: str, what: str) -> Force:
    in_own_right(op)
    command(op, force)
    if being_entered(force):
        approvals.lapse(op, force)
    else:
        require_word(op, reason, what)
        require_between_battles(force)
    return force


def _page(force: Force, row: Unit | Crew) -> str:
    return force.url("build") if force.building else row.path


@action("roster.add")
def add_unit(
    op: Operation,
    *,
    force: Force,
    design: Design,
    damage: str = Damage.NONE,
    crewed: bool = False,
    crew_name: str = "",
    gunnery: int = 4,
    piloting: int = 5,
    owner: Member | None = None,
    reason: str = "",
) -> None:
    _authorize(op, force, reason, "give a force a unit")
    require_usable(op, design)
    owner, troops = new_owner(op, force, owner), design.kind in TROOPS
    if troops and damage != Damage.NONE:
        raise Refusal("Add it whole, and then enter its casualties on its own page.", field="damage")
    crew = None
    if crewed or troops:
        crew = enlist(op, force, design.kind, name=crew_name, gunnery=gunnery, piloting=piloting, owner=owner)
    origin = "Carried over" if force.building else f"Given by the GM: {reason}"
    unit = acquire(op, force, design.figures(), origin=origin, owner=owner, crew=crew, damage=damage)
    op.record(f"{op.member} added {unit} to {force}", page=_page(force, unit), id=str(unit.pk))


@action("roster.add")
def add_crew(
    op: Operation,
    *,
    force: Force,
    kind: str,
    crew_name: str,
    gunnery: int,
    piloting: int,
    owner: Member | None = None,
    reason: str = "",
) -> None:
    _authorize(op, force, reason, "give a force a crew")
    if kind in TROOPS:
        raise Refusal("Troopers come with their platoon or squad. Add the unit.", field="kind")
    crew = enlist(
        op, force, kind, name=crew_name, gunnery=gunnery, piloting=piloting, owner=new_owner(op, force, owner)
    )
    op.record(f"{op.member} added {crew}, {crew.skills}, to {force}", page=_page(force, crew), id=str(crew.pk))


def _describe(value: Any) -> str:
    if isinstance(value, list):
        return listed(map(name_of, value)) or "none"
    return "none" if value is None else str(value)


def _set(op: Operation, row: Unit | Crew, **values: Any) -> None:
    for name, value in values.items():
        if value != getattr(row, name):
            op.note(f"{name.replace('_', ' ').capitalize()}: {_describe(value)} (was {_describe(getattr(row, name))}).")
    op.save(row, **values)


@action("roster.correct")
def correct_unit(
    op: Operation,
    *,
    unit: Unit,
    downtime: int,
    kills: int,
    damage: str = Damage.NONE,
    casualties: int = 0,
    damaged_suits: int = 0,
    rearmed: bool = False,
    remove: bool = False,
    reason: str = "",
) -> None:
    force = _authorize(op, op.get(Force, unit.force_id), reason, "correct a unit")
    require_serving(op, unit)
    if remove:
        discharge(op, unit, Unit.Status.REMOVED)
        approvals.lapse_for_units(op, force, [unit])
        return op.record(f"{op.member} removed {unit} from {force}", page=force.path)
    _set(op, unit, downtime=downtime, kills=kills)
    op.save(unit, marks=marks_at(op.rules, unit, damage, rearmed=rearmed))
    if rearmed:
        op.save(unit, spent_ammo={})
    if not unit.troops:
        _set(op, unit, damage=damage, damaged_items=unit.damaged_items if damage != Damage.NONE else 0)
    elif casualties >= unit.troopers or casualties + damaged_suits > unit.troopers:
        raise Refusal(f"It has {unit.troopers} troopers, and one at least must be left.", field="casualties")
    else:
        _set(op, unit, casualties=casualties, damaged_suits=damaged_suits)
        set_losses(op, unit, casualties=casualties, damaged_suits=damaged_suits)
    return op.record(f"{op.member} corrected {unit} of {force}", page=_page(force, unit))


@action("roster.correct")
def correct_crew(
    op: Operation,
    *,
    crew: Crew,
    gunnery: int,
    piloting: int | None,
    xp: Decimal,
    kills: int,
    wounds: int = 0,
    edge: int = 0,
    abilities: list[str] | None = None,
    specializations: list[str] | None = None,
    reason: str = "",
) -> None:
    force = _authorize(op, op.get(Force, crew.force_id), reason, "correct a crew")
    require_serving(op, crew)
    training.check_abilities(op.rules, Kind(crew.kind), abilities or [], edge)
    if xp * 2 != int(xp * 2):
        raise Refusal("XP come in halves, such as 3 or 3.5.", field="xp")
    if crew.kind == Kind.INFANTRY and (piloting is None) == ("anti_mech" in (specializations or [])):
        raise Refusal("A platoon has this skill if, and only if, it has Anti-'Mech Training.", field="piloting")
    if crew.troops and wounds:
        raise Refusal("Troopers take casualties, not wounds. Correct their platoon or squad.", field="wounds")
    wounds = crews.wounds_after(Kind(crew.kind), 0, wounds)
    _set(op, crew, gunnery=gunnery, piloting=piloting, kills=kills, wounds=wounds, edge=edge)
    _set(op, crew, abilities=abilities or [], specializations=specializations or [])
    if int(xp * 2) != crew.xp_halves:
        op.note(f"XP: {float(xp):g} (was {float(crew.xp):g}).")
        op.save(crew, xp_halves=int(xp * 2))
    if wounds >= crews.DEADLY_WOUNDS:
        if unit := unit_of(op, crew):
            op.save(unit, crew=None)
        op.save(crew, status=Crew.Status.DEAD)
        op.note(f"{crew} is dead.")
    op.record(f"{op.member} corrected {crew} of {force}", page=_page(force, crew))


@action("roster.correct", needs=Can.GM)
def award_xp(op: Operation, *, force: Force, people: list[Crew], xp: int, reason: str) -> None:
    """Negative `xp` are taken away, as far as a crew has them."""
    command(op, force)
    require_word(op, reason, "award XP")
    if not (people := list(dict.fromkeys(people))):
        raise Refusal("Tick the crews.", field="people")
    if not xp:
        raise Refusal("Enter the XP to give, or a negative number to take some.", field="xp")
    for crew in people:
        require_serving(op, crew, force)
        before = crew.xp
        op.save(crew, xp_halves=max(crew.xp_halves + xp * 2, 0))
        op.note(f"{crew}: {number(crew.xp)} XP (was {number(before)}).")
    whom = people[0] if len(people) == 1 else count(len(people), "crew")
    op.record(f"{op.member} gave {whom} of {force} {signed(xp)} XP", page=force.path)
