"""Forming, changing and dissolving a lance. It costs nothing, and may be done during a battle."""

from collections.abc import Sequence

from campaigns.core.action import action
from campaigns.core.models import Force
from campaigns.core.operation import Operation
from campaigns.core.rights import command
from campaigns.roster.lances.selectors import word_for
from campaigns.roster.models import Crew, Lance, Unit
from rules.names import count, listed
from rules.refusal import Refusal

MOST_LANCES = 100


def lance_called(op: Operation, force: Force, name: str) -> Lance | None:
    return next((lance for lance in op.rows(Lance, force=force) if lance.name.casefold() == name.casefold()), None)


def _require_name(op: Operation, force: Force, name: str, lance: Lance | None = None) -> None:
    if not name:
        raise Refusal("Give it a name.", field="name")
    if (other := lance_called(op, force, name)) and other != lance:
        raise Refusal(f"{force} has a {word_for(force)} called {other} already.", field="name")


def add_lance(op: Operation, force: Force, name: str) -> Lance:
    _require_name(op, force, name)
    if len(op.rows(Lance, force=force)) >= MOST_LANCES:
        raise Refusal(f"A force holds {count(MOST_LANCES, word_for(force))} at most.")
    return op.save(Lance(force=force, name=name))


def _fill(op: Operation, force: Force, lance: Lance, units: Sequence[Unit], leader: Crew | None) -> None:
    for unit in units:
        if unit.force_id != force.pk or not unit.active:
            raise Refusal(f"{unit} is not with {force}.", field="units")
    if leader and not any(unit.crew_id == leader.pk for unit in units):
        raise Refusal(f"{leader} crews none of these units. Tick theirs, or choose another leader.", field="leader")
    if left := [op.save(unit, lance=None) for unit in op.rows(Unit, lance=lance) if unit.active and unit not in units]:
        op.note(f"Out of {lance}: {listed(map(str, left))}.")
    for unit in units:
        if unit.lance_id not in (None, lance.pk):
            op.note(f"{unit} leaves {op.get(Lance, unit.lance_id)}.")
        op.save(unit, lance=lance)
    if units:
        op.note(f"In {lance}: {listed(map(str, units))}.")
    if leader:
        op.note(f"{leader.ranked_name} leads it.")
    op.save(lance, leader=leader)


@action("roster.lance")
def form_lance(op: Operation, *, force: Force, name: str, units: Sequence[Unit], leader: Crew | None = None) -> None:
    command(op, force)
    lance = add_lance(op, force, name)
    _fill(op, force, lance, units, leader)
    op.record(f"{force} formed {lance}", page=force.path, id=str(lance.pk))


@action("roster.lance")
def change_lance(op: Operation, *, lance: Lance, name: str, units: Sequence[Unit], leader: Crew | None = None) -> None:
    force, was = command(op, lance.force_id), lance.name
    _require_name(op, force, name, lance)
    op.save(lance, name=name)
    _fill(op, force, lance, units, leader)
    op.record(f"{force} changed {lance}" if was == name else f"{was} is now called {name}", page=force.path)


@action("roster.lance")
def dissolve_lance(op: Operation, *, lance: Lance) -> None:
    force = command(op, lance.force_id)
    for unit in op.rows(Unit, lance=lance):
        op.save(unit, lance=None)
    op.retire(lance)
    op.note(f"Its units stay with {force}.")
    op.record(f"{force} dissolved {lance}", page=force.path)
