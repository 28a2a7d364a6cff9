"""What planning and rolling share: who may change a unit, and its charge in CP."""

from uuid import UUID

from campaigns.core.errors import Conflict
from campaigns.core.models import Approval, Category, Currency, Force, Seat
from campaigns.core.operation import Operation
from campaigns.core.rights import command, require_owner, seat_of
from campaigns.roster.construction.acceptance import FINISHING, covers
from campaigns.roster.models import Crew, Unit
from rules.chaos.construction import Recruit, construction_cost
from rules.ruleset import Ruleset
from rules.working import Worked


def cost_of(rules: Ruleset, unit: Unit, crew: Crew) -> Worked:
    piloting = int(rules["start.piloting"]) if unit.troops or crew.piloting is None else crew.piloting
    return construction_cost(rules, unit.spec, Recruit(crew.gunnery, piloting, tuple(crew.abilities), crew.edge))


def crew_of(op: Operation, unit: Unit) -> Crew:
    assert unit.crew_id
    return op.get(Crew, unit.crew_id)


def paying_seat(op: Operation, unit: Unit) -> Seat:
    seat = seat_of(op, op.get(Force, unit.force_id), unit.owner_id)
    assert seat
    return seat


def charge(op: Operation, unit: Unit) -> Worked:
    """Take from the owner's CP, or give back, the difference between the unit's cost and what was paid for it."""
    cost = cost_of(op.rules, unit, crew_of(op, unit))
    halves, seat = int(cost.value * 2), paying_seat(op, unit)
    op.post(seat, Currency.CP, unit.cp_halves - halves, Category.CONSTRUCTION, f"{unit} with {crew_of(op, unit)}")
    op.save(unit, cp_halves=halves)
    return cost


def open_for_changes(op: Operation, force: Force, owner_id: UUID | None) -> Force:
    """A GM accepts only what was asked for. Another newcomer's request is not about these units, and stands."""
    for approval in op.rows(Approval, force=force, status=Approval.Status.WAITING):
        if approval.kind in FINISHING and covers(approval, owner_id):
            op.save(approval, status=Approval.Status.LAPSED)
            op.note(f"The request to {approval.summary} lapses.")
    return force


def under_construction(op: Operation, unit: Unit) -> Force:
    force = command(op, unit.force_id)
    if not unit.provisional:
        raise Conflict(f"{unit} is no longer under construction.")
    require_owner(op, force, unit.owner_id, str(unit))
    return open_for_changes(op, force, unit.owner_id)
