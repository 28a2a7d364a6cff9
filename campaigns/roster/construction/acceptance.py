"""A GM accepts a new force, or a later player's units."""

from uuid import UUID

from campaigns.core import approvals
from campaigns.core.action import action
from campaigns.core.errors import Conflict
from campaigns.core.models import Approval, Category, Currency, Force, Member, Seat
from campaigns.core.operation import Operation
from campaigns.core.rights import command, players_of, seat_of
from campaigns.roster.models import Unit
from campaigns.roster.steps import units_of
from rules.names import count, listed
from rules.refusal import Refusal
from rules.working import number


def covers(approval: Approval, owner_id: UUID | None) -> bool:
    """Whether a request for acceptance takes in this player's units."""
    return approval.payload.get("owner") in (None, str(owner_id))


def _accept(op: Operation, approval: Approval) -> None:
    force = op.get(Force, approval.force_id)
    units = [unit for unit in op.rows(Unit, force=force, provisional=True) if covers(approval, unit.owner_id)]
    if unrolled := [unit for unit in units if unit.awaits]:
        raise Refusal(f"Every unit needs its design first. Still to roll: {listed(unit.sort for unit in unrolled)}.")
    if not units and not (force.building and units_of(op, force)):
        raise Refusal("There is nothing to accept yet. Add a unit first.")
    for unit in units:
        op.save(unit, provisional=False)
    op.show(*op.rules.economy.ratings(unit.spec for unit in units_of(op, force)))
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


def _ask_a_gm(op: Operation, force: Force, payload: dict[str, str]) -> None:
    approvals.lapse(op, force, only=FINISH.kind)
    summary = "enter the campaign" if force.building else "add a new player's units"
    approvals.ask_gm(op, ACCEPT, force, summary, payload)


def _finish(op: Operation, approval: Approval) -> None:
    _ask_a_gm(op, op.get(Force, approval.force_id), approval.payload)


# The partners' consent to losing their CP, which comes before the GM's acceptance.
FINISH = approvals.Request("force.finish", _finish, priced=False)
FINISHING = (FINISH.kind, ACCEPT.kind)


def _partners_with_cp_to_lose(op: Operation, force: Force) -> dict[Member, Seat]:
    builders = {unit.owner_id for unit in op.rows(Unit, force=force, provisional=True)}
    partners = {member.pk: member for member in players_of(op, force) if member != op.member and member.pk in builders}
    seats = op.rows(Seat, force=force)
    return {partners[seat.member_id]: seat for seat in seats if seat.cp and seat.member_id in partners}


def ask_acceptance(op: Operation, force: Force) -> None:
    own = not force.building and op.rows(Unit, force=force, provisional=True, owner=op.member)
    if not (force.building or own or op.member.is_gm):
        raise Refusal("You have no new units to finish. A new player finishes their own, or a GM does it for them.")
    if own or not (losing := _partners_with_cp_to_lose(op, force)):
        return _ask_a_gm(op, force, {"owner": str(op.member.pk)} if own else {})
    unspent = listed(f"{member}'s {number(seat.cp_left)} unspent CP" for member, seat in losing.items())
    if op.member.is_gm and seat_of(op, force, op.member.pk):
        # A GM is never made to wait for consent, but here they act as one of the partners.
        with op.overridable():
            raise Refusal(f"Finishing now would lose {unspent}. Let whoever still has CP press “Finish building”.")
    if op.rows(Approval, force=force, kind=ACCEPT.kind, status=Approval.Status.WAITING) and not op.member.is_gm:
        raise Conflict("That request is already waiting for an answer.")
    return approvals.ask_consent(op, FINISH, force, f"finish building, and lose {unspent}", {}, of=losing)


@action("force.submit")
def submit_force(op: Operation, *, force: Force) -> None:
    """The whole force; or, once that is accepted, the units of a player who joined later."""
    ask_acceptance(op, command(op, force))
