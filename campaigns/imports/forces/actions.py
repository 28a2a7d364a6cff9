"""Taking a list's units into a force, by the very steps of the forms, and so within their limits."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from campaigns.catalogue.selectors import require_allowed
from campaigns.core.action import action
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.force_actions import require_word
from campaigns.core.models import Approval, Force, Member
from campaigns.core.operation import Operation
from campaigns.core.rights import command, new_owner
from campaigns.core.together import wanted
from campaigns.imports.forces.arrivals import Arrival, Choice, Way, already_there, differences
from campaigns.roster import company, corrections
from campaigns.roster.construction import planning, rolling
from campaigns.roster.models import Crew, Unit
from campaigns.roster.steps import crews_of, serving_in
from rules.chaos.construction import Recruit
from rules.names import count
from rules.refusal import Refusal
from rules.units import OUT_OF_ACTION, TROOPS, Damage


def _newest(op: Operation) -> Unit:
    return op.get(Unit, op.outcome.answer.pop("id"))


def _crew(op: Operation, unit: Unit) -> Crew | None:
    return op.get(Crew, unit.crew_id) if unit.crew_id else None


def _correct(op: Operation, arrival: Arrival, unit: Unit, reason: str) -> bool:
    crew = _crew(op, unit)
    of_unit, of_crew = differences(arrival, unit, crew)
    if of_unit:
        kept = {name: getattr(unit, name) for name in ("downtime", "kills", "damage", "casualties")}
        suits = min(unit.damaged_suits, max(unit.troopers - of_unit.get("casualties", unit.casualties), 0))
        corrections.correct_unit.steps(op, unit=unit, damaged_suits=suits, reason=reason, **(kept | of_unit))
    if crew and of_crew:
        names = ("gunnery", "piloting", "kills", "wounds", "edge", "abilities", "specializations")
        kept = {"xp": Decimal(crew.xp_halves) / 2, **{name: getattr(crew, name) for name in names}}
        corrections.correct_crew.steps(op, crew=crew, reason=reason, **(kept | of_crew))
    return bool(of_unit or of_crew)


def _enter(op: Operation, force: Force, arrival: Arrival, owner: Member | None, reason: str) -> Unit:
    skills: dict[str, Any] = {name: v for name in ("gunnery", "piloting") if (v := getattr(arrival, name)) is not None}
    corrections.add_unit.steps(
        op,
        force=force,
        design=arrival.design,
        crewed=arrival.crewed,
        crew_name=arrival.pilot,
        owner=owner,
        reason=reason,
        **skills,
    )
    unit, notes = _newest(op), len(op.outcome.notes)
    _correct(op, arrival, unit, reason)
    # They would say what each figure was before, and it had none.
    del op.outcome.notes[notes:]
    return unit


def _plan(op: Operation, force: Force, arrival: Arrival, owner: Member | None) -> Unit:
    design, start = arrival.design, {skill: int(op.rules[f"start.{skill}"]) for skill in ("gunnery", "piloting")}
    require_allowed(op.campaign, design)
    unit = planning.add_plan(
        op,
        force=force,
        kind=design.kind,
        weight_class=design.spec.weight_class or "",
        protomechs=arrival.protomechs,
        recruit=Recruit(
            start["gunnery"] if arrival.gunnery is None else arrival.gunnery,
            start["piloting"] if arrival.piloting is None or design.kind in TROOPS else arrival.piloting,
            arrival.abilities or (),
            arrival.edge or 0,
        ),
        crew_name=arrival.pilot,
        owner=owner,
    )
    op.outcome.workings[-1] = op.outcome.workings[-1].titled(f"For {design}")
    return op.save(unit, wanted=design.name)


def _buy(op: Operation, force: Force, arrival: Arrival) -> Unit:
    notes = len(op.outcome.notes)
    company.buy_first_unit.steps(op, force=force, design=arrival.design)
    del op.outcome.notes[notes:]
    unit = _newest(op)
    if arrival.pilot and (crew := _crew(op, unit)):
        op.save(crew, name=arrival.pilot)
    return unit


@contextmanager
def _on_line(arrival: Arrival) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if isinstance(refusal, Forbidden | Conflict) or refusal.field in ("reason", "owner"):
            raise
        raise type(refusal)(f"Line {arrival.line}, {arrival.design}: {refusal.message}") from None


def _described(op: Operation, unit: Unit) -> str:
    crew = _crew(op, unit)
    said = [f"{unit.sort} for {unit.wanted}" if unit.awaits else str(unit)]
    said.append(f"{crew} {crew.skills}" if crew else "no crew")
    said += [count(crew.wounds, "wound")] if crew and crew.wounds else []
    if unit.casualties:
        said.append(f"{unit.strength} of {unit.troopers} troopers")
    elif unit.damage != Damage.NONE:
        said.append(unit.damage if unit.damage in OUT_OF_ACTION else f"{unit.damage} damage")
    return ", ".join(said)


def _add(op: Operation, force: Force, way: str, arrival: Arrival, owner: Member | None, reason: str) -> Unit:
    if way == Way.BUILT:
        unit = _plan(op, force, arrival, owner)
    elif way == Way.BOUGHT:
        unit = _buy(op, force, arrival)
    else:
        unit = _enter(op, force, arrival, owner, reason)
    op.save(unit, nickname=arrival.nickname)
    op.note(f"Added: {_described(op, unit)}.")
    return unit


@action("roster.import")
def import_units(
    op: Operation,
    *,
    force: Force,
    way: str,
    arrivals: Sequence[Arrival],
    skipped: int = 0,
    owner: Member | None = None,
    reason: str = "",
) -> None:
    """All of them or none. Whatever the force has already is not added again."""
    command(op, force)
    if way == Way.GIVEN:
        require_word(op, reason, "give a force a unit")
    op.cache.read_ahead(*serving_in(force), wanted(Approval, force=force, status=Approval.Status.WAITING))
    crews = {crew.pk: crew.name for crew in crews_of(op, force)}
    serving = op.rows(Unit, force=force, status=Unit.Status.ACTIVE)
    units = [(unit, crews[unit.crew_id] if unit.crew_id else "") for unit in serving]
    there = already_there(arrivals, units, new_owner(op, force, owner))
    new = [each for place, each in enumerate(arrivals) if place not in there or each.choice == Choice.ANOTHER]
    if way == Way.BOUGHT:
        # Each unit takes the best idle crew, so the best pilots go first.
        new.sort(key=lambda each: (each.gunnery is None, each.gunnery or 0, each.piloting or 0))
    changed = 0
    for place, unit in there.items():
        if arrivals[place].choice == Choice.UPDATE:
            notes = len(op.outcome.notes)
            with _on_line(arrivals[place]):
                changed += _correct(op, arrivals[place], unit, reason)
            op.outcome.notes[notes:] = [f"{unit}. {note}" for note in op.outcome.notes[notes:]]
    added = []
    for arrival in new:
        with _on_line(arrival):
            added.append(_add(op, force, way, arrival, owner, reason))
    if way == Way.BUILT:
        rolling.ordinary_tables(op, force, added)
    if not new and not changed:
        raise Conflict(f"There is nothing to add or change{f': {force} has these units already' if there else ''}.")
    op.outcome.quotes.append(f"{len(new)}+{changed}")
    done = [f"{count(len(new), 'unit')} added"] * bool(new) + [f"{count(changed, 'unit')} changed"] * bool(changed)
    same = len(arrivals) - len(new) - changed
    done += [f"{same:,} already there"] * bool(same) + [f"{skipped:,} skipped"] * bool(skipped)
    op.outcome.headline = ", ".join(done)
    page = force.url("build") if force.building or way == Way.BUILT else force.path
    op.record(f"{op.member} imported a list into {force}: {', '.join(done)}", page=page)
