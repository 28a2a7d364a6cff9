"""What can happen at a table, and what each event does to its state."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, NamedTuple
from uuid import UUID

from msgspec import Meta, Struct

from campaigns.battles.report import Holder
from campaigns.core.events import EventData, Small
from campaigns.tracker.provisions import Piece, Side, SideOrNone
from campaigns.tracker.state import HEAD, LEFT, METHODS, REMOVED, State, Timer
from rules.markers.statuses import Status, after_a_turn
from rules.sheets.acts import EndTurn
from rules.units import Damage

Change = Annotated[int, Meta(ge=-9999, le=9999)]


class TableEvent(EventData, frozen=True):
    def apply(self, state: State) -> None:
        """Some change nothing, and are only read from the state's history."""

    @property
    def choice(self) -> str:
        """If it settles one of several options: the name that their buttons share."""
        return ""


class CardEvent(TableEvent, frozen=True):
    card: str


class Counted(CardEvent, frozen=True, tag="count.1"):
    """So many more, or fewer, up to `most`. Without `most`, `by` is already what the count can take."""

    what: str
    by: Change
    most: Small | None = None

    def apply(self, state: State) -> None:
        counts = state.marks[self.card].counts
        if self.most is None:
            counts[self.what] = max(counts[self.what] + self.by, 0)
            return
        shown = min(counts[self.what], self.most)
        if self.what == "kills":
            shown = max(shown, sum(marks.killer == self.card for marks in state.marks.values() if marks.in_view))
        counts[self.what] = min(max(shown + self.by, 0), self.most)


class CatastropheRolled(CardEvent, frozen=True, tag="catastrophe.1"):
    hits: Small
    head_destroyed: bool

    def apply(self, state: State) -> None:
        marks = state.marks[self.card]
        marks.counts["wounds"] += self.hits
        marks.ticks |= {HEAD} if self.head_destroyed else set()
        marks.catastrophe_rolled = True


class ConditionMarked(CardEvent, frozen=True, tag="condition.1"):
    what: str
    holds: bool

    def apply(self, state: State) -> None:
        marks = state.marks[self.card]
        (marks.ticks.add if self.holds else marks.ticks.discard)(self.what)
        if self.what == LEFT and not self.holds:
            marks.exit = ""

    @property
    def choice(self) -> str:
        return f"tick {self.card} {self.what}"


class DamageMarked(CardEvent, frozen=True, tag="damage.1"):
    level: Damage

    def apply(self, state: State) -> None:
        state.marks[self.card].damage = self.level

    @property
    def choice(self) -> str:
        return f"damage {self.card}"


class ExitMarked(CardEvent, frozen=True, tag="exit.1"):
    edge: str

    def apply(self, state: State) -> None:
        state.marks[self.card].exit = self.edge
        state.marks[self.card].ticks.add(LEFT)

    @property
    def choice(self) -> str:
        return f"leave {self.card}"


class KillCredited(CardEvent, frozen=True, tag="kill.1"):
    killer: str

    def apply(self, state: State) -> None:
        state.marks[self.card].killer = self.killer

    @property
    def choice(self) -> str:
        return f"credit {self.card}"


class Captured(CardEvent, frozen=True, tag="capture.1"):
    captor: str
    by: str = ""

    def apply(self, state: State) -> None:
        marks = state.marks[self.card]
        marks.captor, marks.captured_by = self.captor, self.by

    @property
    def choice(self) -> str:
        return f"capture {self.card}"


class UnitAdded(TableEvent, frozen=True, tag="add.1"):
    piece: Piece

    def apply(self, state: State) -> None:
        state.added[self.piece.key] = self.piece


class UnitRemoved(CardEvent, frozen=True, tag="remove.1"):
    def apply(self, state: State) -> None:
        state.marks[self.card].ticks.add(REMOVED)


class StatusPlaced(CardEvent, frozen=True, tag="status.1"):
    status: Status
    turns: Small | None
    direction: str
    by: str
    side: SideOrNone = ""

    def apply(self, state: State) -> None:
        timer = Timer(self.status.value, self.turns, self.direction, self.by, self.side)
        state.marks[self.card].timers[timer.status] = timer


class StatusEnded(CardEvent, frozen=True, tag="status_end.1"):
    status: Status

    def apply(self, state: State) -> None:
        state.marks[self.card].timers.pop(self.status, None)


class RepairFailed(CardEvent, frozen=True, tag="repair_failed.1"):
    status: Status

    def apply(self, state: State) -> None:
        timers = state.marks[self.card].timers
        if self.status in timers:
            timers[self.status] = replace(timers[self.status], tried=True)


class InitiativeSettled(TableEvent, frozen=True, tag="initiative.1"):
    winner: SideOrNone = ""
    totals: dict[Side, Small] = {}

    def apply(self, state: State) -> None:
        state.winner, state.totals = self.winner, self.totals


class EndPhaseRoll(Struct, frozen=True, forbid_unknown_fields=True):
    """One that the engagement asks of a side as a turn ends."""

    side: Side
    name: str
    success: bool


class TurnEnded(TableEvent, frozen=True, tag="turn_end.1"):
    """Unknown Status outlasts its timer wherever the member `by` could not see through it, or ending turn after turn
    would be a way to peek. That is on the `held` cards, and where another's tap, yet to come, hides a unit of a
    side that the member is `blind_to`."""

    by: str = ""
    held: list[str] = []
    blind_to: list[Side] = []
    rolls: list[EndPhaseRoll] = []

    def _stays(self, card: str, timer: Timer) -> bool:
        hidden = card in self.held or (timer.side in self.blind_to and timer.by != self.by)
        return timer.turns != 0 or (timer.status == Status.UNKNOWN and hidden)

    def apply(self, state: State) -> None:
        for marks in (marks for marks in state.marks.values() if marks.trail):
            marks.act(f"turn{state.turn}", (EndTurn(),))
        state.turn, state.winner, state.totals = state.turn + 1, "", {}
        for card, marks in state.marks.items():
            run_down = (replace(each, turns=after_a_turn(each.turns), tried=False) for each in marks.timers.values())
            marks.timers = {timer.status: timer for timer in run_down if self._stays(card, timer)}

    @property
    def choice(self) -> str:
        return "end_turn"


class ObjectiveMarked(TableEvent, frozen=True, tag="objective.1"):
    """Meeting it `clears` those that only one side can meet."""

    place: Small
    met: bool
    clears: list[Small] = []

    def apply(self, state: State) -> None:
        state.met.difference_update(self.clears)
        (state.met.add if self.met else state.met.discard)(self.place)

    @property
    def choice(self) -> str:
        return f"objective {self.place}"


class ObjectiveCounted(TableEvent, frozen=True, tag="score.1"):
    place: Small
    by: Change

    def apply(self, state: State) -> None:
        state.scores[self.place] += self.by


class TurnLimitSet(TableEvent, frozen=True, tag="turn_limit.1"):
    turns: Small

    def apply(self, state: State) -> None:
        state.turn_limit = self.turns


class MethodChosen(TableEvent, frozen=True, tag="method.1"):
    method: Annotated[str, Meta(pattern=f"^({'|'.join(METHODS)})$")]

    def apply(self, state: State) -> None:
        state.method = self.method

    @property
    def choice(self) -> str:
        return "method"


class BattleEnded(TableEvent, frozen=True, tag="end.1"):
    """Unknown Status ends on the `revealed` cards."""

    holder: Holder
    revealed: list[str] = []

    def apply(self, state: State) -> None:
        state.holder = self.holder.value
        for card in self.revealed:
            state.marks[card].timers.pop(Status.UNKNOWN, None)

    @property
    def choice(self) -> str:
        return "end"


class BattleResumed(TableEvent, frozen=True, tag="resume.1"):
    def apply(self, state: State) -> None:
        state.holder = ""


class StartedOver(TableEvent, frozen=True, tag="reset.1"):
    def apply(self, state: State) -> None:
        fresh = State(turn_limit=state.turn_limit, method=state.method, seats=state.seats, added=state.added)
        vars(state).update(vars(fresh))

    @property
    def choice(self) -> str:
        return "reset"


class SideTaken(TableEvent, frozen=True, tag="join.1"):
    member: str
    side: SideOrNone

    def apply(self, state: State) -> None:
        state.seats[self.member] = self.side


class ArtilleryFired(TableEvent, frozen=True, tag="artillery.1"):
    """`lands` is empty for a shot that scatters off the map."""

    piece: str
    hex: str
    spotted: bool
    hit: bool
    moved: bool
    lands: str = ""
    side: SideOrNone = ""


class ResultNoted(TableEvent, frozen=True, tag="note.1"):
    """A roll or a sum that marks nothing. The line's words give it."""


class Ignored(TableEvent, frozen=True, tag="ignored.1"):
    """A phone's tap that had nothing left to do. It is kept so that it still does nothing when it is sent again."""


class TakenBack(TableEvent, frozen=True, tag="back.1"):
    pass


EVENTS = (
    *(Counted, CatastropheRolled, ConditionMarked, DamageMarked, ExitMarked, KillCredited, Captured),
    *(UnitAdded, UnitRemoved, StatusPlaced, StatusEnded, RepairFailed, InitiativeSettled, TurnEnded),
    *(ObjectiveMarked, TurnLimitSet, MethodChosen, BattleEnded, BattleResumed, StartedOver, SideTaken),
    *(ArtilleryFired, ResultNoted, Ignored, TakenBack, ObjectiveCounted),
)


class Line(NamedTuple):
    """As much of a tap as every request needs."""

    event: TableEvent
    number: int
    key: str
    member_id: UUID
    actor: str
    verb: str
    card: str
    words: str
    precedes: int | None = None
    takes_back: int | None = None


def apply(state: State, event: TableEvent) -> None:
    if not isinstance(event, CardEvent):
        state.history.append((state.turn, event))
    event.apply(state)


def fold(lines: Iterable[Line]) -> State:
    """`lines` are those that stand, in the order in which they count."""
    state = State()
    for line in lines:
        apply(state, line.event)
    return state
