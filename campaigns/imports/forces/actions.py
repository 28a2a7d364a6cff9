"""Taking a list's units into a force, by the very steps of the forms, and so within their limits."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from campaigns.catalogue.selectors import require_allowed
from campaigns.core.action import action
from campaigns.core.call import digest
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.force_actions import require_word, set_purse
from campaigns.core.models import Force, Member
from campaigns.core.operation import Operation
from campaigns.core.rights import command, new_owner
from campaigns.formats.force_lists import Equipment
from campaigns.imports.forces.arrivals import Arrival, Choice, CrewFigures, SpareCrew, Way
from campaigns.imports.forces.comparing import already_there, crew_differences, differences, lance_differs, same_name
from campaigns.roster import company, corrections
from campaigns.roster.construction import planning, rolling
from campaigns.roster.lances.actions import add_lance, lance_called
from campaigns.roster.models import Crew, Gear, Lance, Unit
from campaigns.roster.steps import appoint, crews_of
from rules.chaos.construction import Recruit
from rules.names import count, listed, name_of
from rules.refusal import Refusal
from rules.units import OUT_OF_ACTION, TROOPS, Damage

# What the roster's corrections take. A list's other figures are set as they are.
UNIT_FIGURES = ("downtime", "kills", "damage", "casualties", "damaged_suits")
CREW_FIGURES = ("gunnery", "piloting", "kills", "wounds", "edge", "abilities", "specializations", "xp")


def _newest(op: Operation) -> Unit:
    return op.get(Unit, op.outcome.answer.pop("id"))


def _crew(op: Operation, unit: Unit) -> Crew | None:
    return op.get(Crew, unit.crew_id) if unit.crew_id else None


def _set_others(op: Operation, row: Unit | Crew, changes: dict[str, Any], corrected: Sequence[str]) -> None:
    if others := {name: value for name, value in changes.items() if name not in corrected}:
        op.save(row, **others)
        op.note(f"From the file: {listed(name_of(name).lower() for name in others)}.")


def _correct_unit(op: Operation, unit: Unit, changes: dict[str, Any], reason: str) -> None:
    figures = {name: changes.get(name, getattr(unit, name)) for name in UNIT_FIGURES}
    figures["damaged_suits"] = min(figures["damaged_suits"], max(unit.troopers - figures["casualties"], 0))
    corrections.correct_unit.steps(op, unit=unit, reason=reason, **figures)
    _set_others(op, unit, changes, UNIT_FIGURES)


def _correct_crew(op: Operation, crew: Crew, changes: dict[str, Any], reason: str) -> None:
    figures = {name: changes.get(name, getattr(crew, name)) for name in CREW_FIGURES}
    figures["xp"] = changes.get("xp", Decimal(crew.xp_halves) / 2)
    corrections.correct_crew.steps(op, crew=crew, reason=reason, **figures)
    _set_others(op, crew, changes, CREW_FIGURES)


def _correct(op: Operation, arrival: Arrival, unit: Unit, reason: str) -> bool:
    crew = _crew(op, unit)
    of_unit, of_crew = differences(arrival, unit, crew)
    if of_unit:
        _correct_unit(op, unit, of_unit, reason)
    if crew and of_crew:
        _correct_crew(op, crew, of_crew, reason)
    return bool(of_unit or of_crew)


@contextmanager
def _without_notes(op: Operation) -> Iterator[None]:
    """For a new row, whose corrections would say what each figure was before."""
    before = len(op.outcome.notes)
    yield
    del op.outcome.notes[before:]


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
    unit = _newest(op)
    with _without_notes(op):
        _correct(op, arrival, unit, reason)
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
    with _without_notes(op):
        company.buy_first_unit.steps(op, force=force, design=arrival.design)
    unit = _newest(op)
    if arrival.pilot and (crew := _crew(op, unit)):
        op.save(crew, name=arrival.pilot)
    return unit


@contextmanager
def _on_line(line: int, what: object) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if isinstance(refusal, Forbidden | Conflict) or refusal.field in ("reason", "owner"):
            raise
        raise type(refusal)(f"Line {line}, {what}: {refusal.message}") from None


def _describe_crew(crew: Crew) -> str:
    return ", ".join([f"{crew.full_name} {crew.skills}", *[count(crew.wounds, "wound")] * bool(crew.wounds)])


def _describe_unit(op: Operation, unit: Unit) -> str:
    crew = _crew(op, unit)
    parts = [
        f"{unit.sort} for {unit.wanted}" if unit.awaits else str(unit),
        _describe_crew(crew) if crew else "no crew",
    ]
    if unit.casualties:
        parts.append(f"{unit.strength} of {unit.troopers} troopers")
    elif unit.damage != Damage.NONE:
        parts.append(unit.damage if unit.damage in OUT_OF_ACTION else f"{unit.damage} damage")
    if unit.downtime:
        parts.append(f"{count(unit.downtime, 'track')} in the shop")
    return ", ".join(parts)


def _appoint(op: Operation, force: Force, listed_crew: CrewFigures, crew: Crew | None) -> None:
    """A list does not unseat a commander."""
    if not (crew and crew.active and listed_crew.commander):
        return
    if sitting := next((other for other in crews_of(op, force) if other.commander), None):
        if sitting != crew:
            op.note(f"The file marks {crew} as commander, but {sitting} stays in command.")
    else:
        appoint(op, crew)
        op.note(f"{crew} commands {force}.")


def _post(op: Operation, arrival: Arrival, unit: Unit) -> bool:
    """Put the unit in the list's lance, which is formed if the force lacks it."""
    if not lance_differs(arrival, unit, op.get(Lance, unit.lance_id) if unit.lance_id else None):
        return False
    force = op.get(Force, unit.force_id)
    lance = lance_called(op, force, arrival.lance) or add_lance(op, force, arrival.lance)
    op.save(unit, lance=lance)
    if leader := arrival.leads and _crew(op, unit):
        op.save(lance, leader=leader)
    op.note(f"{leader} leads {lance} from it." if leader else f"It is in {lance}.")
    return True


def _add_equipment(op: Operation, force: Force, equipment: Sequence[Equipment], unit: Unit | None) -> None:
    gear = [
        op.save(Gear(force=force, unit=unit, name=each.name, sort=each.sort, count=each.count)) for each in equipment
    ]
    if gear:
        op.note(f"{'With it' if unit else 'Added to the stores'}: {listed(map(str, gear))}.")


def _add(op: Operation, force: Force, way: str, arrival: Arrival, owner: Member | None, reason: str) -> Unit:
    if way == Way.BUILT:
        unit = _plan(op, force, arrival, owner)
    elif way == Way.BOUGHT:
        unit = _buy(op, force, arrival)
    else:
        unit = _enter(op, force, arrival, owner, reason)
    op.save(unit, nickname=arrival.nickname)
    if crew := _crew(op, unit):
        op.save(crew, callsign=arrival.callsign or crew.callsign, rank=arrival.rank or crew.rank)
    op.note(f"Added: {_describe_unit(op, unit)}.")
    _post(op, arrival, unit)
    _add_equipment(op, force, arrival.equipment, unit)
    _appoint(op, force, arrival, crew)
    return unit


def _add_spare(op: Operation, force: Force, spare: SpareCrew, owner: Member | None, reason: str) -> None:
    skills: dict[str, Any] = {"gunnery": spare.gunnery, "piloting": spare.piloting}
    corrections.add_crew.steps(
        op, force=force, kind=spare.kind, crew_name=spare.pilot, owner=owner, reason=reason, **skills
    )
    crew = op.get(Crew, op.outcome.answer.pop("id"))
    with _without_notes(op):
        _correct_crew(op, crew, crew_differences(spare, crew), reason)
    op.note(f"Added without a unit: {_describe_crew(crew)}.")
    _appoint(op, force, spare, crew)


def _update(op: Operation, arrival: Arrival, unit: Unit, reason: str) -> bool:
    before = len(op.outcome.notes)
    with _on_line(arrival.line, arrival.design):
        changed = _correct(op, arrival, unit, reason) | _post(op, arrival, unit)
    op.outcome.notes[before:] = [f"{unit}. {note}" for note in op.outcome.notes[before:]]
    # The notes give each figure as it was, so one that someone else has changed meanwhile is shown again.
    op.outcome.quotes += map(digest, op.outcome.notes[before:])
    return changed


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
    spare_crews: Sequence[SpareCrew] = (),
    stores: Sequence[Equipment] = (),
    cbills: int | None = None,
) -> None:
    """All of them or none. Whatever the force has already is not added again. `cbills` replaces its balance."""
    command(op, force)
    if way == Way.GIVEN:
        require_word(op, reason, "give a force a unit")
    crews = {crew.pk: crew for crew in crews_of(op, force)}
    serving = op.rows(Unit, force=force, status=Unit.Status.ACTIVE)
    units = [(unit, crews[unit.crew_id].name if unit.crew_id else "") for unit in serving]
    there = already_there(arrivals, units, new_owner(op, force, owner))
    new = [each for place, each in enumerate(arrivals) if place not in there or each.choice == Choice.ANOTHER]
    if way == Way.BOUGHT:
        # Each unit takes the best idle crew, so the best pilots go first.
        new.sort(key=lambda each: (each.gunnery is None, each.gunnery or 0, each.piloting or 0))
    updates = ((arrivals[place], unit) for place, unit in there.items() if arrivals[place].choice == Choice.UPDATE)
    changed = sum(_update(op, arrival, unit, reason) for arrival, unit in updates)
    added = []
    for arrival in new:
        with _on_line(arrival.line, arrival.design):
            added.append(_add(op, force, way, arrival, owner, reason))
    if way == Way.BUILT:
        rolling.ordinary_tables(op, force, added)
    spares = [each for each in spare_crews if not any(same_name(each.pilot, crew.name) for crew in crews.values())]
    for spare in spares:
        with _on_line(spare.line, spare.pilot):
            _add_spare(op, force, spare, owner, reason)
    done = [f"{count(len(new), 'unit')} added"] * bool(new) + [f"{count(changed, 'unit')} changed"] * bool(changed)
    done += [f"{count(len(spares), 'spare crew')} added"] * bool(spares)
    stored = {gear.name for gear in op.rows(Gear, force=force) if gear.unit_id is None} if stores else set()
    if stores := [each for each in stores if each.name not in stored]:
        _add_equipment(op, force, stores, None)
        done.append(f"{count(len(stores), 'item')} stored")
    if cbills is not None and cbills != force.cbills:
        set_purse.steps(op, force=force, wp=force.wp, sp=force.sp, cbills=cbills, debt=force.debt, reason=reason)
        done.append(f"C-bills set to {cbills:,}")
    if not done:
        raise Conflict(f"There is nothing to add or change{f': {force} has these units already' if there else ''}.")
    op.outcome.quotes.append(f"{len(new)}+{changed}+{len(spares)}")
    same = len(arrivals) - len(new) - changed
    done += [f"{same:,} already there"] * bool(same) + [f"{skipped:,} skipped"] * bool(skipped)
    op.outcome.headline = ", ".join(done)
    page = force.url("build") if force.building or way == Way.BUILT else force.path
    op.record(f"{op.member} imported a list into {force}: {', '.join(done)}", page=page)
