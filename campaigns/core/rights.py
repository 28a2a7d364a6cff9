"""Who may act for a force, and when. A GM may act for any."""

from uuid import UUID

from campaigns.core.errors import Forbidden
from campaigns.core.models import Force, Member, Seat
from campaigns.core.operation import Operation
from rules.refusal import Refusal


def _read_who_is_who(op: Operation) -> None:
    """Two queries serve every later question about any force."""
    op.cache.load_where(Seat)
    op.cache.load_where(Member)


def players_of(op: Operation, force: Force) -> list[Member]:
    _read_who_is_who(op)
    members = {member.pk: member for member in op.rows(Member)}
    seated = (members[seat.member_id] for seat in op.rows(Seat, force=force))
    return [member for member in seated if member.plays]


def seat_of(op: Operation, force: Force | UUID, member_id: UUID | None) -> Seat | None:
    _read_who_is_who(op)
    return next((seat for seat in op.rows(Seat, force=force) if seat.member_id == member_id), None)


def command(op: Operation, force: Force | UUID) -> Force:
    """The force, if the actor may act for it."""
    _read_who_is_who(op)
    force = op.get(Force, force) if isinstance(force, UUID) else force
    if not op.member.is_gm and not seat_of(op, force, op.member.pk):
        raise Forbidden(f"Only its own players and a GM can act for {force}.")
    if force.stage == Force.Stage.DISBANDED:
        raise Refusal(f"{force} has disbanded.")
    if op.member.is_gm and op.players_own and not seat_of(op, force, op.member.pk):
        op.stand_in(force)
    return force


def require_between_battles(force: Force) -> Force:
    if force.stage == Force.Stage.DISBANDED:
        raise Refusal(f"{force} has disbanded.")
    if force.building:
        raise Refusal(f"{force} is still being built. Finish it, and have a GM accept it.")
    if force.in_battle:
        raise Refusal(f"{force} is deployed to {force.in_battle}. This must wait until that is over.")
    return force


def between_battles(op: Operation, force: Force | UUID) -> Force:
    return require_between_battles(command(op, force))


def other_owner(op: Operation, force: Force, owner_id: UUID | None) -> Member | None:
    """The partner who owns something, unless that is the actor or someone who has left."""
    if owner_id in (None, op.member.pk):
        return None
    return next((member for member in players_of(op, force) if member.pk == owner_id), None)


def require_owner(op: Operation, force: Force, owner_id: UUID | None, name: str) -> None:
    if not op.member.is_gm and (owner := other_owner(op, force, owner_id)):
        raise Forbidden(f"{name} belongs to {owner}. Only they or a GM can do that.")


def new_owner(op: Operation, force: Force, chosen: Member | None = None) -> Member | None:
    """Who owns something new: the chosen player, or else the actor, or else the force's first player."""
    players = players_of(op, force)
    if chosen and chosen not in players:
        raise Refusal(f"{chosen} does not play {force}.", field="owner")
    return chosen or (op.member if op.member in players else next(iter(players), None))
