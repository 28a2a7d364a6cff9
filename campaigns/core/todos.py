"""One line of what waits for a member."""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum, auto
from uuid import UUID

from campaigns.core.models import Force


class Rank(IntEnum):
    """The order of the list."""

    # Other players wait for this move.
    PRESSING = auto()
    GM = auto()
    BUILDING = auto()
    DEBT = auto()
    OFFER = auto()
    UPKEEP = auto()
    NEXT_BATTLE = auto()
    REQUEST = auto()
    LATER = auto()


@dataclass(frozen=True)
class Todo:
    """`title` and `button` may be posted where the whole group reads them. `detail` is for the member alone."""

    icon: str
    title: str
    detail: str
    button: str = ""
    path: str = ""
    # There to be done whenever they like, so nobody is notified of it.
    routine: bool = False
    # A second way on: its button and its path.
    other: tuple[str, str] | None = None
    # Answers that one tap posts to `path` as `answer`, in place of the button: each a value and its label.
    answers: tuple[tuple[str, str], ...] = ()
    deadline: datetime | None = None
    waits_for_others: bool = False
    rank: Rank = Rank.LATER
    # The force that it concerns, which the list names.
    force: Force | None = None
    # The contract, battle, request or game that it moves on.
    about: UUID | None = None

    @property
    def due(self) -> bool:
        return bool(self.path) and not self.waits_for_others and not self.routine

    @property
    def full_title(self) -> str:
        """For a list that holds several forces' to-dos."""
        return f"{self.force}: {self.title}" if self.force and self.force.name not in self.title else self.title
