"""What later features have to say about a force or a campaign. They register at start-up."""

from typing import TYPE_CHECKING

from accounts.models import User
from campaigns.core.models import Campaign, Force, Member

if TYPE_CHECKING:
    from campaigns.core.operation import Operation


class Watcher:
    """A feature subclasses this, and overrides what concerns it. Raising a `Refusal` stops the action."""

    def founded(self, op: "Operation", force: Force) -> None:
        """The force has its name, its funds and its first player."""

    def seating(self, op: "Operation", force: Force, member: Member) -> None:
        """The member is about to join the force."""

    def disbanding(self, op: "Operation", force: Force) -> None:
        """The force is about to disband."""

    def undone(self, op: "Operation") -> None:
        """The entries in `op.undoes` have just been reversed."""

    def overdue(self, campaign: Campaign, user: User) -> None:
        """The time given to `op.wake_at()` has come, and this user is the first to look."""


WATCHERS: list[Watcher] = []
