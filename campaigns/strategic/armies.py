"""The units and crews behind a game's pieces.

A piece's `source` is its unit's id. Until it has a unit, a bought piece carries its design's figures there, as JSON."""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any
from uuid import UUID

from campaigns.catalogue.models import Figures
from campaigns.core import snapshots
from campaigns.core.models import Category, Currency, Force
from campaigns.core.operation import Operation
from campaigns.core.rights import new_owner
from campaigns.roster.marks import marks_at
from campaigns.roster.models import Crew, Unit
from campaigns.roster.names import unused_name
from campaigns.roster.steps import discharge
from campaigns.strategic.models import StrategicGame
from rules.strategic.state import Game as State
from rules.strategic.state import Piece
from rules.units import Damage, Kind

GUNNERY, PILOTING = 4, 5


def source_of(design: Figures) -> str:
    return str(design.pk) if isinstance(design, Unit) else json.dumps(design.figures(), default=str)


def _figures(source: str) -> dict[str, Any]:
    return {name: snapshots.field_of(Unit, name).to_python(value) for name, value in json.loads(source).items()}


def units_of(op: Operation, pieces: Iterable[Piece]) -> dict[int, Unit]:
    """By key, with their crews loaded."""
    ids = {piece.key: UUID(piece.recruit.source) for piece in pieces}
    op.cache.load(Unit, ids.values())
    units = {key: op.get(Unit, pk) for key, pk in ids.items()}
    op.cache.load(Crew, (unit.crew_id for unit in units.values() if unit.crew_id))
    return units


def _levy(op: Operation, row: StrategicGame, levy: Unit | Crew) -> None:
    if row.force_ids.index(levy.force_id) not in row.raised:
        op.save(row, levies=[*row.levies, str(levy.pk)])


def _new_pilot(op: Operation, row: StrategicGame, force: Force) -> Crew:
    name = unused_name(Kind.MECH, force.pk, {crew.name for crew in op.rows(Crew, force=force)})
    crew = Crew(force=force, owner=new_owner(op, force), name=name, kind=Kind.MECH, gunnery=GUNNERY, piloting=PILOTING)
    _levy(op, row, op.save(crew))
    return crew


def pilot_of(op: Operation, row: StrategicGame, unit: Unit) -> Crew:
    """A unit whose pilot was killed gets another for its next fight."""
    if unit.crew_id:
        return op.get(Crew, unit.crew_id)
    op.save(unit, crew=(crew := _new_pilot(op, row, op.get(Force, unit.force_id))))
    return crew


def _issue(op: Operation, row: StrategicGame, piece: Piece) -> Unit:
    """It is worth nothing on the market, and takes no place in a company: it serves only in this game."""
    force, source = op.get(Force, row.force_ids[piece.side]), piece.recruit.source
    figures = op.get(Unit, source).figures() if piece.was else _figures(source)
    origin = f"{'Stolen' if piece.was else 'Bought'} in {row}, as {piece.name}"
    unit = Unit(force=force, owner=new_owner(op, force), origin=origin, damage=piece.damage, **figures)
    _levy(op, row, op.save(unit, crew=_new_pilot(op, row, force)))
    return unit


def follow(op: Operation, row: StrategicGame, before: State, after: State) -> State:
    """Give each new piece a unit, and each unit its piece's condition."""
    for piece in [piece for key, piece in after.pieces.items() if key not in before.pieces]:
        if piece.was or piece.recruit.source.startswith("{"):
            after = after.marking([piece], recruit=replace(piece.recruit, source=str(_issue(op, row, piece).pk)))
    changed = [after.pieces[key] for key, piece in before.pieces.items() if piece != after.pieces[key]]
    for key, unit in units_of(op, changed).items():
        if after.pieces[key].gone and unit.active:
            discharge(op, unit, Unit.Status.LOST)
        elif unit.active and after.pieces[key].damage == Damage.NONE:
            op.save(unit, damage=Damage.NONE, damaged_items=0, marks=marks_at(op.rules, unit, Damage.NONE))
    return after


def rest(op: Operation, ended: State) -> None:
    """Between turns every unit is rearmed, and a pilot who did not fight heals one wound."""
    serving = [piece for piece in ended.pieces.values() if not piece.gone and piece.key in ended.turn.posts]
    for key, unit in units_of(op, serving).items():
        op.save(unit, spent_ammo={}, marks=marks_at(op.rules, unit, unit.damage, rearmed=True))
        if unit.crew_id and not ended.turn.posts[key].fought and (crew := op.get(Crew, unit.crew_id)).wounds:
            op.save(crew, wounds=crew.wounds - 1)


def release(op: Operation, row: StrategicGame) -> None:
    """A battalion raised for the game disbands. A campaign force goes home with what is left of its own units."""
    levies = set(map(UUID, row.levies))
    for side, force in enumerate(op.get(Force, pk) for pk in row.force_ids):
        if force.in_battle != str(row):
            continue
        op.post(force, Currency.POINTS, -force.points, Category.STRATEGIC, "The game is over")
        op.save(force, in_battle="", stage=Force.Stage.DISBANDED if side in row.raised else force.stage)
        crews = [crew for crew in op.rows(Crew, force=force, status=Crew.Status.ACTIVE) if crew.pk in levies]
        for unit in op.rows(Unit, force=force, status=Unit.Status.ACTIVE):
            if unit.pk in levies:
                discharge(op, unit, Unit.Status.REMOVED)
            elif unit.crew_id in levies:
                op.save(unit, crew=None)
        for crew in crews:
            op.save(crew, status=Crew.Status.GONE)
