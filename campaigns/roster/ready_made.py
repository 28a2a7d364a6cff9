"""A legal starting lance in one step, for a player who wants to play tonight."""

from campaigns.core.action import action
from campaigns.core.errors import Conflict
from campaigns.core.force_actions import being_entered
from campaigns.core.models import Force, Seat
from campaigns.core.operation import Operation
from campaigns.core.rights import command
from campaigns.roster.company import buy_ready_made
from campaigns.roster.construction.acceptance import ask_acceptance
from campaigns.roster.construction.planning import add_standard_lance
from campaigns.roster.construction.rolling import roll_ordinary
from campaigns.roster.models import Unit


def _nothing_left_to_build(op: Operation, force: Force) -> bool:
    unspent = any(seat.cp for seat in op.rows(Seat, force=force))
    return not unspent and not any(unit.awaits for unit in op.rows(Unit, force=force, provisional=True))


@action("roster.ready_made")
def take_ready_made(op: Operation, *, force: Force) -> None:
    """With CP, the standard lance is planned and rolled, and goes to a GM unless someone has more to build. A company
    buys a lance, and may go on buying."""
    command(op, force)
    if being_entered(force):
        raise Conflict(f"{force} is being entered as it stands. Add the units that it has.")
    if not op.rules.economy.has_cp:
        return buy_ready_made(op, force)
    roll_ordinary(op, force, add_standard_lance(op, force, None))
    if _nothing_left_to_build(op, force):
        rolled = op.outcome.summary
        ask_acceptance(op, force)
        op.note(f"{op.outcome.summary}.")
        op.record(rolled, page=force.url("build") if force.building else force.path)
    return None
