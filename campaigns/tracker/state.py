"""What a table's events come to. Nothing here refuses, or knows the viewer."""

from collections import Counter, defaultdict
from copy import copy
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from campaigns.tracker.provisions import Piece
from campaigns.tracker.sheets.trail import Trail, linked
from rules.markers.statuses import Status
from rules.sheets.acts import Act
from rules.units import Damage

if TYPE_CHECKING:
    from campaigns.tracker.events import TableEvent

# Hit markers, record sheets on paper, and record sheets on the phone.
MARKERS, SHEETS, PHONE = METHODS = ("markers", "sheets", "phone")
# Ticks that are no condition of a record sheet.
LEFT, REMOVED = "left", "removed"
HEAD = "head"


@dataclass(frozen=True)
class Timer:
    status: str
    turns: int | None
    direction: str = ""
    # The member who placed it, and the side of the unit that it is on.
    by: str = ""
    side: str = ""
    # Whether its repair has been rolled this turn.
    tried: bool = False


@dataclass
class Marks:
    counts: Counter[str] = field(default_factory=Counter)
    ticks: set[str] = field(default_factory=set)
    timers: dict[str, Timer] = field(default_factory=dict)
    damage: str = Damage.NONE
    catastrophe_rolled: bool = False
    # Which of the engagement's `Exits` it left by.
    exit: str = ""
    # For an enemy: the key of the unit that killed it, the id of the battle whose force captures it, and the member
    # who said so.
    killer: str = ""
    captor: str = ""
    captured_by: str = ""
    # What has been done to its record sheet.
    trail: Trail | None = None

    def act(self, name: str, acts: tuple[Act, ...]) -> None:
        self.trail = linked(name, acts, self.trail)

    def copy(self) -> "Marks":
        return replace(self, counts=self.counts.copy(), ticks=self.ticks.copy(), timers=self.timers.copy())

    @property
    def in_view(self) -> bool:
        """Whether the unit is at the table, and not under Unknown Status."""
        return REMOVED not in self.ticks and Status.UNKNOWN not in self.timers


@dataclass
class State:
    turn: int = 1
    turn_limit: int | None = None
    method: str = ""
    # This turn's winner, and each side's 2d6 if they were rolled here.
    winner: str = ""
    totals: dict[str, int] = field(default_factory=dict)
    # Who holds the field, once the battle has ended.
    holder: str = ""
    met: set[int] = field(default_factory=set)
    # What players have added to each counted objective, by its place.
    scores: Counter[int] = field(default_factory=Counter)
    seats: dict[str, str] = field(default_factory=dict)
    added: dict[str, Piece] = field(default_factory=dict)
    marks: defaultdict[str, Marks] = field(default_factory=lambda: defaultdict(Marks))
    # Each event since the last fresh start, with its turn, but for those that mark a card.
    history: list[tuple[int, "TableEvent"]] = field(default_factory=list)

    def copy(self) -> "State":
        twin = copy(self)
        vars(twin).update({name: copy(value) for name, value in vars(self).items()})
        twin.marks = defaultdict(Marks, {card: each.copy() for card, each in self.marks.items()})
        return twin
