"""How later features hear that a generated force has been revealed."""

from collections.abc import Callable
from dataclasses import dataclass

from campaigns.battles.models import Battle
from campaigns.core.features import provided
from campaigns.core.models import Member
from campaigns.core.operation import Operation


@dataclass(frozen=True)
class RevealHook:
    """A feature provides one. It is given the fight's first battle, and the member who revealed the force."""

    revealed: Callable[[Battle, Member], None]


def announce_reveal(op: Operation, battle: Battle) -> None:
    """Call it once the muster is saved."""
    if not op.previewing:
        for hook in provided(RevealHook):
            hook.revealed(battle, op.member)
