"""Where a league night's pairs play."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from uuid import UUID

from campaigns.core.models import Campaign, Force
from campaigns.core.operation import Operation

Pairs = Sequence[tuple[Force, Force]]


@dataclass(frozen=True)
class LeagueHost:
    """The feature that keeps game nights provides one."""

    # The ids of the forces whose players said yes to the coming league night, if anyone has answered.
    coming: Callable[[Campaign], set[UUID] | None]
    # Gives each pair a table. The dice have fallen, so it must not refuse.
    seat: Callable[[Operation, Pairs], None]
