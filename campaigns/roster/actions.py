"""Everyday changes to the roster: who drives what, names, owners and notes."""

from campaigns.core import approvals
from campaigns.core.action import action
from campaigns.core.errors import Forbidden
from campaigns.core.force_actions import being_entered
from campaigns.core.models import Force, Member
from campaigns.core.operation import Operation
from campaigns.core.rights import command, new_owner, require_between_battles, require_owner
from campaigns.roster.models import Crew, Unit
from campaigns.roster.steps import appoint, crews_of, require_serving, unit_of
from rules.names import name_of, one
from rules.refusal import Refusal


def _may_move(op: Operation, row: Unit | Crew) -> Force:
    force = command(op, row.force_id)
    if being_entered(force) or (force.building and not op.rules.economy.has_cp):
        approvals.lapse(op, force)
    else:
        require_between_battles(force)
    require_serving(op, row)
    require_owner(op, force, row.owner_id, str(row))
    if row.troops:
        raise Refusal("Troopers stay with their own platoon or squad.")
    return force


def _require_fit(crew: Crew, unit: Unit) -> None:
    if crew.kind != unit.kind:
        raise Refusal(f"{crew} is not trained for {one(unit.sort)}.", field="crew")
    if crew.size and crew.size < (unit.crew_size or 0):
        raise Refusal(f"{crew} was hired for something smaller than {unit}. Hire a crew of its size.", field="crew")


def seat_crew(op: Operation, unit: Unit, crew: Crew | None, *, swap: bool = False) -> None:
    force = _may_move(op, unit)
    if crew:
        require_serving(op, crew, force)
        _may_move(op, crew)
        _require_fit(crew, unit)
    if unit.crew_id == (crew and crew.pk):
        raise Refusal("Nothing has changed.", field="crew")
    leaving = op.get(Crew, unit.crew_id) if unit.crew_id else None
    other = crew and unit_of(op, crew)
    if other:
        if not swap:
            raise Refusal(f"{crew} is already in {other}. To move them, tick “Swap”.", field="crew")
        _may_move(op, other)
        if leaving:
            _require_fit(leaving, other)
        op.save(other, crew=None)
    op.save(unit, crew=crew)
    if other:
        op.save(other, crew=leaving)
        op.note(f"{leaving} takes over {other}." if leaving else f"{other} is left without a crew.")


@action("roster.assign")
def assign_crew(op: Operation, *, unit: Unit, crew: Crew | None, swap: bool = False) -> None:
    seat_crew(op, unit, crew, swap=swap)
    op.record(f"{crew} took over {unit}" if crew else f"{unit} was left without a crew", page=unit.path)


@action("roster.dismiss")
def dismiss_crew(op: Operation, *, crew: Crew) -> None:
    force = _may_move(op, crew)
    if unit := unit_of(op, crew):
        op.save(unit, crew=None)
        op.note(f"{unit} is left without a crew.")
    op.save(crew, status=Crew.Status.GONE)
    op.record(f"{force} let {crew} go", page=force.path)


def _hand_over(op: Operation, row: Unit | Crew, owner: Member | None) -> None:
    force = command(op, row.force_id)
    require_owner(op, force, row.owner_id, str(row))
    if owner and owner.pk != row.owner_id:
        require_serving(op, row)
        op.save(row, owner=new_owner(op, force, owner))
        if row.troops:
            # A platoon or squad and its troopers are one thing, with one owner.
            other = unit_of(op, row) if isinstance(row, Crew) else row.crew_id and op.get(Crew, row.crew_id)
            assert other
            op.save(other, owner=owner)
        op.note(f"{row} now belongs to {owner}.")


def may_set_quirk(member: Member, force: Force) -> bool:
    """A quirk changes repair bills, so a GM must have a say: by setting it, or by accepting the force."""
    return member.is_gm or force.building


@action("roster.edit")
def edit_unit(
    op: Operation,
    *,
    unit: Unit,
    nickname: str,
    notes: str,
    quirk: str | None = None,
    owner: Member | None = None,
    bv: int | None = None,
) -> None:
    if bv and unit.bv is None:
        op.save(unit, bv=bv)
        op.note(f"Its BV is {bv:,}.")
    _hand_over(op, unit, owner)
    if quirk is not None and quirk != unit.quirk:
        force = op.get(Force, unit.force_id)
        if not may_set_quirk(op.member, force):
            raise Forbidden("A quirk changes repair bills, so only a GM can set it now.", field="quirk")
        if force.building:
            approvals.lapse(op, force)
        op.save(unit, quirk=quirk)
        op.note(f"Quirk: {name_of(quirk) if quirk else 'none'}.")
    op.save(unit, nickname=nickname, notes=notes)
    op.record(f"{op.member} edited {unit}", page=unit.path)


def _set_commander(op: Operation, crew: Crew, commander: bool) -> None:
    force = op.get(Force, crew.force_id)
    if force.in_battle:
        with op.overridable():
            raise Refusal(f"{force} keeps its commander until {force.in_battle} is over.", field="commander")
    if not commander:
        op.save(crew, commander=False)
        op.note(f"{force} has no commander now.")
    elif not crew.active:
        raise Refusal(f"{crew} is no longer with the force.", field="commander")
    else:
        before = [other for other in crews_of(op, force) if other.commander]
        appoint(op, crew)
        op.note(f"{crew} commands {force}{f', in place of {before[0]}' if before else ''}.")


@action("roster.edit")
def edit_crew(
    op: Operation,
    *,
    crew: Crew,
    name: str,
    notes: str,
    owner: Member | None = None,
    callsign: str | None = None,
    commander: bool | None = None,
    rank: str | None = None,
) -> None:
    _hand_over(op, crew, owner)
    was = crew.name
    op.save(crew, name=name, notes=notes, callsign=crew.callsign if callsign is None else callsign)
    if commander is not None and commander != crew.commander:
        _set_commander(op, crew, commander)
    summary = f"{op.member} edited {crew}"
    if rank is not None and rank != crew.rank:
        op.note(f"Rank: {rank or 'none'}, and before that {crew.rank or 'none'}.")
        op.save(crew, rank=rank)
        summary = f"{crew} now holds the rank of {rank}" if rank else summary
    op.record(f"{was} is now called {name}" if was != name else summary, page=crew.path)
