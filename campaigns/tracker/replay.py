"""A table's log with its fold, kept between requests so that a tap costs the same however long the log is."""

from collections.abc import Iterable, Mapping
from copy import copy
from functools import cache, lru_cache, reduce
from itertools import groupby
from operator import attrgetter, or_
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import Subquery
from django.db.models.functions import Coalesce

from campaigns.core.events import standing
from campaigns.tracker.engagements import table_rules
from campaigns.tracker.events import EVENTS, Line, StartedOver, TableEvent, TurnEnded, apply
from campaigns.tracker.models import Tap
from campaigns.tracker.sheets.events import SheetMarked
from campaigns.tracker.state import State

CHECKPOINT_EVERY = 50
TABLES_KEPT = 32


@cache
def any_event() -> Any:
    """The union of the tracker's events and the engagements'."""
    return reduce(or_, [*EVENTS, SheetMarked, *(event for rules in table_rules().values() for event in rules.events)])


def read_event(data: Mapping[str, Any]) -> TableEvent:
    event: TableEvent = msgspec.convert(data, any_event())
    return event


class Replay:
    """`lines` are in the order of their arrival. `counted` are those that stand, in the order in which they count."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.counted: list[Line] = []
        self.by_key: dict[str, Line] = {}
        self.by_card: dict[str, tuple[Line, ...]] = {}
        # By number, the actor who took each line back.
        self.gone: dict[int, str] = {}
        self.state = State()
        # The counted lines that end a turn or start the battle over.
        self._milestones: list[Line] = []
        # The state after 0, 50, 100... counted lines. Copies share them, so they are never changed.
        self._checkpoints = [State()]

    def copy(self) -> "Replay":
        twin = copy(self)
        vars(twin).update({name: value.copy() for name, value in vars(self).items()})
        return twin

    @property
    def start(self) -> Line | None:
        return next((line for line in reversed(self._milestones) if isinstance(line.event, StartedOver)), None)

    @property
    def turn_ends(self) -> list[Line]:
        return self._milestones[len(self._milestones) - (self.state.turn - 1) :]

    def extend(self, lines: Iterable[Line]) -> None:
        lines = list(lines)
        self.lines += lines
        self.by_key |= {line.key: line for line in lines}
        for card, marks in groupby(sorted(lines, key=attrgetter("card")), attrgetter("card")):
            self.by_card[card] = (*self.by_card.get(card, ()), *marks)
        self.gone |= {line.takes_back: line.actor for line in lines if line.takes_back}
        if not any(line.takes_back or line.precedes for line in lines):
            self._count(lines)
            return
        order = standing(self.lines)
        changed = (place for place, (old, new) in enumerate(zip(self.counted, order, strict=False)) if old is not new)
        self._rewind(next(changed, min(len(order), len(self.counted))))
        self._count(order[len(self.counted) :])

    def reword_last(self, words: str) -> Line:
        old = self.lines[-1]
        place = next(place for place in reversed(range(len(self.counted))) if self.counted[place] is old)
        line = self.lines[-1] = self.counted[place] = self.by_key[old.key] = old._replace(words=words)
        self.by_card[line.card] = (*self.by_card[line.card][:-1], line)
        return line

    def before(self, line: Line) -> "Replay":
        """As it stood when that line was next to count."""
        earlier = self.copy()
        earlier._rewind(next(place for place, each in enumerate(self.counted) if each is line))
        earlier.lines = earlier.counted.copy()
        return earlier

    def _count(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self.counted.append(line)
            apply(self.state, line.event)
            if isinstance(line.event, TurnEnded | StartedOver):
                self._milestones.append(line)
            if len(self.counted) % CHECKPOINT_EVERY == 0:
                self._checkpoints.append(self.state.copy())

    def _rewind(self, length: int) -> None:
        whole = length // CHECKPOINT_EVERY
        rest = self.counted[whole * CHECKPOINT_EVERY : length]
        undone = {line.number for line in self.counted[whole * CHECKPOINT_EVERY :]}
        self._milestones = [line for line in self._milestones if line.number not in undone]
        del self.counted[whole * CHECKPOINT_EVERY :], self._checkpoints[whole + 1 :]
        self.state = self._checkpoints[-1].copy()
        self._count(rest)


@lru_cache(maxsize=TABLES_KEPT)
def _kept(fight: UUID) -> list[tuple[UUID | None, Replay]]:
    """This process's one slot for a table: the id of the last row that it read, and the replay up to there."""
    return [(None, Replay())]


def replay_of(fight: UUID) -> Replay:
    """Reads only the rows that this process has not seen. If the last that it saw is gone, as after a rollback or
    a restored backup, the same query gives the whole log."""
    slot, taps = _kept(fight), Tap.objects.filter(fight=fight)
    last, replay = slot[0]
    since = Coalesce(Subquery(taps.filter(pk=last).order_by().values("number")), 0) if last else 0
    rows = list(taps.filter(number__gte=since).values_list("pk", "data", *Line._fields[1:]))
    if rows and rows[0][0] == last:
        rows = rows[1:]
    else:
        replay = Replay()
    if rows:
        events = msgspec.convert([row[1] for row in rows], list[any_event()])  # type: ignore[misc]
        replay = replay.copy()
        replay.extend(Line(event, *row[2:]) for event, row in zip(events, rows, strict=True))
        slot[0] = (rows[-1][0], replay)
    return replay.copy()
