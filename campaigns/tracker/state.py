"""A table's state: the effects of its standing taps, applied in order. Nothing here refuses, or knows the viewer."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple
from uuid import UUID

from campaigns.tracker.provisions import Piece
from rules.markers.statuses import Status, after_a_turn
from rules.units import Damage

MARKERS, SHEETS = METHODS = ("markers", "sheets")
RESET = "reset"


class Line(NamedTuple):
    """As much of a tap as every request needs."""

    key: str
    member_id: UUID
    actor: str
    verb: str
    card: str
    takes_back: str
    effects: list[list[Any]]
    words: str


@dataclass(frozen=True)
class Timer:
    status: str
    turns: int | None
    direction: str = ""
    # The member who placed it, and whether its repair has been rolled this turn.
    by: str = ""
    tried: bool = False


@dataclass
class Marks:
    counts: Counter[str] = field(default_factory=Counter)
    ticks: set[str] = field(default_factory=set)
    timers: dict[str, Timer] = field(default_factory=dict)
    damage: str = Damage.NONE
    # For an enemy: the key of the unit that killed it, and the id of the battle whose force captures it.
    killer: str = ""
    captor: str = ""


class Use(NamedTuple):
    side: str
    clause: str
    turn: int
    success: bool


class Shot(NamedTuple):
    piece: str
    hex: str
    spotted: bool
    hit: bool
    moved: bool


@dataclass
class State:
    """Each method is an effect that a tap can have."""

    turn: int = 1
    turn_limit: int | None = None
    method: str = ""
    # This turn's winner, and each side's 2d6 if they were rolled here.
    winner: str = ""
    totals: dict[str, int] = field(default_factory=dict)
    # Who holds the field, once the battle has ended.
    holder: str = ""
    met: set[int] = field(default_factory=set)
    seats: dict[str, str] = field(default_factory=dict)
    added: dict[str, Piece] = field(default_factory=dict)
    marks: defaultdict[str, Marks] = field(default_factory=lambda: defaultdict(Marks))
    uses: list[Use] = field(default_factory=list)
    shots: list[Shot] = field(default_factory=list)
    blasts: list[tuple[str, str, int]] = field(default_factory=list)
    # By side and clause, what became of each secret hex that is now known.
    hexes: defaultdict[tuple[str, str], dict[str, str]] = field(default_factory=lambda: defaultdict(dict))

    def count(self, card: str, what: str, by: int) -> None:
        counts = self.marks[card].counts
        counts[what] = max(counts[what] + by, 0)

    def tick(self, card: str, what: str, on: bool) -> None:
        ticks = self.marks[card].ticks
        (ticks.add if on else ticks.discard)(what)

    def mark(self, card: str, name: str, value: str) -> None:
        setattr(self.marks[card], name, value)

    def place(self, card: str, status: str, turns: int | None, direction: str, by: str) -> None:
        self.marks[card].timers[status] = Timer(status, turns, direction, by)

    def clear(self, card: str, status: str) -> None:
        self.marks[card].timers.pop(status, None)

    def fail_repair(self, card: str, status: str) -> None:
        timers = self.marks[card].timers
        if status in timers:
            timers[status] = replace(timers[status], tried=True)

    def end_turn(self, held: Collection[str] = ()) -> None:
        """On the `held` cards, Unknown Status stays once its timer has run out."""
        self.turn += 1
        self.initiative("", {})
        for card, marks in self.marks.items():
            run_down = (Timer(t.status, after_a_turn(t.turns), t.direction, t.by) for t in marks.timers.values())
            stays = Status.UNKNOWN if card in held else None
            marks.timers = {timer.status: timer for timer in run_down if timer.turns != 0 or timer.status == stays}

    def initiative(self, winner: str, totals: dict[str, int]) -> None:
        self.winner, self.totals = winner, totals

    def choose(self, name: str, value: Any) -> None:
        setattr(self, name, value)

    def objective(self, place: int, met: bool) -> None:
        (self.met.add if met else self.met.discard)(place)

    def seat(self, member: str, side: str) -> None:
        self.seats[member] = side

    def add(self, piece: dict[str, Any]) -> None:
        self.added[piece["key"]] = Piece(**piece)

    def use(self, side: str, clause: str, success: bool) -> None:
        self.uses.append(Use(side, clause, self.turn, success))

    def shoot(self, *shot: Any) -> None:
        self.shots.append(Shot(*shot))

    def blast(self, clause: str, where: str, reach: int) -> None:
        self.blasts.append((clause, where, reach))

    def reveal(self, side: str, clause: str, where: str, fate: str) -> None:
        self.hexes[side, clause][where] = fate


def apply(state: State, line: Line) -> State:
    if line.verb == RESET:
        return State(turn_limit=state.turn_limit, method=state.method, seats=state.seats, added=state.added)
    for name, *arguments in line.effects:
        getattr(state, name)(*arguments)
    return state


def fold(lines: Sequence[Line]) -> State:
    state, gone = State(), {line.takes_back for line in lines}
    for line in lines:
        if line.key not in gone:
            state = apply(state, line)
    return state
