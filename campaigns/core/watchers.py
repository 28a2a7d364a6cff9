"""What later features have to say about a force or a campaign. Each provides its watcher."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from campaigns.core.call import Call
from campaigns.core.models import Campaign, Force, Member

if TYPE_CHECKING:
    from campaigns.core.operation import Operation


class Deadline(NamedTuple):
    at: datetime
    # It checks the time again under the lock, and raises `Conflict` if there is nothing left to do.
    act: Callable[[Call], object]


class Watcher:
    """A feature subclasses this, and overrides what concerns it. Raising a `Refusal` stops the action."""

    def founded(self, op: "Operation", force: Force) -> None:
        """The force has its name, its funds and its first player."""

    def seating(self, op: "Operation", force: Force, member: Member) -> None:
        """The member is about to join the force."""

    def disbanding(self, op: "Operation", force: Force) -> None:
        """The force is about to disband."""

    def year_changing(self, op: "Operation") -> None:
        """A GM is about to change the campaign's year."""

    def undone(self, op: "Operation") -> None:
        """The entries in `op.undoes` have just been reversed."""

    def deadlines(self, campaign: Campaign) -> Iterable[Deadline]:
        """Those not yet acted on. Whatever sets one also calls `op.wake_at()`."""
        return ()
