"""The one rule on who sees a sealed choice. A GM has no more right to one than anybody else."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from uuid import UUID

from campaigns.core.errors import Forbidden
from campaigns.core.models import Campaign, Force, Member, Seat
from campaigns.core.operation import Operation
from campaigns.core.rights import seat_of


@dataclass(frozen=True)
class PublicPage:
    """A feature provides one for what a campaign may show to strangers. It gives the path, while there is one."""

    path: Callable[[Campaign], str | None]


def forces_played(member: Member) -> set[UUID]:
    return set(Seat.objects.filter(member=member).values_list("force", flat=True)) if member.plays else set()


def may_see(force_id: UUID, *, played: Collection[UUID], revealed: bool) -> bool:
    """`played` is the viewer's `forces_played()`."""
    return revealed or force_id in played


def require_insider(op: Operation, force: Force) -> None:
    """Whoever makes a sealed choice knows it, so only the force's own players do."""
    if not seat_of(op, force, op.member.pk):
        raise Forbidden(f"That is sealed, so only the players of {force} can do it. A GM can pass them over.")
