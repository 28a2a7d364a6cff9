"""The one rule on who sees a sealed choice. A GM has no more right to one than anybody else."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import QuerySet

from campaigns.core.errors import Forbidden
from campaigns.core.models import Force, Member, Seat
from campaigns.core.operation import Operation
from campaigns.core.prepared import prepared
from campaigns.core.rights import seat_of


@prepared
def _seated_in(member_id: UUID) -> QuerySet[Seat, UUID]:
    return Seat.objects.filter(member=member_id).values_list("force", flat=True)


def forces_played(member: Member) -> set[UUID]:
    return set(_seated_in(member.pk)) if member.plays else set()


def may_see(force_id: UUID, *, played: Collection[UUID], revealed: bool) -> bool:
    """`played` is the viewer's `forces_played()`."""
    return revealed or force_id in played


def require_insider(op: Operation, force: Force) -> None:
    """Whoever makes a sealed choice knows it, so only the force's own players do."""
    if not seat_of(op, force, op.member.pk):
        raise Forbidden(f"That is sealed, so only the players of {force} can do it. A GM can pass them over.")
