"""A table as one member sees it. Every page, poll and refusal reads it, so what it hides stays hidden."""

from collections import Counter
from collections.abc import Mapping
from functools import cache, cached_property, reduce
from operator import or_
from typing import Any
from uuid import UUID

import msgspec

from campaigns.battles.models import Battle
from campaigns.core.events import standing
from campaigns.core.models import Member
from campaigns.tracker.cards import Card, card_of
from campaigns.tracker.engagements import table_rules
from campaigns.tracker.events import (
    EVENTS,
    Ignored,
    Line,
    SideTaken,
    StartedOver,
    TableEvent,
    TurnEnded,
    UnitAdded,
    UnitRemoved,
    apply,
    fold,
)
from campaigns.tracker.models import Game, Tap
from campaigns.tracker.provisions import SIDES, US, Piece
from campaigns.tracker.scene import Scene, Subject, scene_of
from campaigns.tracker.state import MARKERS, REMOVED
from rules.markers.statuses import Status
from rules.ruleset import Ruleset


@cache
def any_event() -> Any:
    """The union of the tracker's events and the engagements'."""
    return reduce(or_, [*EVENTS, *(event for rules in table_rules().values() for event in rules.events)])


def read_event(data: Mapping[str, Any]) -> TableEvent:
    event: TableEvent = msgspec.convert(data, any_event())
    return event


def lines_of(fight: UUID) -> list[Line]:
    """In the order of their arrival."""
    rows = list(Tap.objects.filter(fight=fight).values_list("data", *Line._fields[1:]))
    events = msgspec.convert([row[0] for row in rows], list[any_event()])  # type: ignore[misc]
    return [Line(event, *row[1:]) for event, row in zip(events, rows, strict=True)]


class TrackerState:
    """With `present`, it is the table as one of its earlier turns ended, and `lines` reach only that far."""

    def __init__(
        self, member: Member, rules: Ruleset, scene: Scene, lines: list[Line], present: "TrackerState | None" = None
    ) -> None:
        self.member, self.rules, self.scene, self.lines = member, rules, scene, lines
        self.present = present or self
        self.state = fold(standing(lines))
        # By number, the actor who took each line back.
        self.gone = {line.takes_back: line.actor for line in lines if line.takes_back}

    @classmethod
    def of(cls, member: Member, subject: Subject) -> "TrackerState":
        scene = scene_of(member, subject)
        return cls(member, member.campaign.rules, scene, lines_of(scene.fight))

    def append(self, line: Line) -> None:
        self.lines.append(line)
        if line.takes_back:
            self.gone[line.takes_back] = line.actor
        if line.takes_back or line.precedes:
            self.state = fold(standing(self.lines))
        else:
            apply(self.state, line.event)
        for derived in ("cards", "log", "start", "turn_ends"):
            self.__dict__.pop(derived, None)

    @cached_property
    def start(self) -> Line | None:
        """The last fresh start that stands."""
        starts = (line for line in reversed(self.lines) if isinstance(line.event, StartedOver))
        return next((line for line in starts if line.number not in self.gone), None)

    @cached_property
    def turn_ends(self) -> list[Line]:
        """The lines that ended turn 1, turn 2 and so on."""
        since = self.lines[self.start.number if self.start else 0 :]
        return [line for line in since if isinstance(line.event, TurnEnded) and line.number not in self.gone]

    def in_turn(self, turn: int) -> "TrackerState":
        if turn >= self.state.turn:
            return self
        lines = standing(self.lines)
        return TrackerState(self.member, self.rules, self.scene, lines[: lines.index(self.turn_ends[turn - 1])], self)

    @property
    def side(self) -> str:
        """The one that the viewer plays, if any."""
        return self.present.state.seats.get(str(self.member.pk), self.scene.side) if self.member.plays else ""

    @property
    def takes_part(self) -> bool:
        return bool(self.side) or self.member.is_gm

    @property
    def may_tap(self) -> bool:
        return self.takes_part and not self.scene.closed

    @property
    def played(self) -> set[str]:
        """The sides that players run."""
        if isinstance(game := self.scene.subject, Game):
            return set(({str(game.host_id): US} | self.present.state.seats).values())
        return set(self.scene.played)

    @property
    def versus(self) -> bool:
        return len(self.played) == len(SIDES)

    @property
    def method(self) -> str:
        return self.state.method or MARKERS

    @property
    def turn_limit(self) -> int:
        return self.scene.provisions.turn_limit if self.state.turn_limit is None else self.state.turn_limit

    @property
    def time_is_up(self) -> bool:
        return 0 < self.turn_limit < self.state.turn

    def knows(self, side: str, *, placed_by: str = "") -> bool:
        """Whether the viewer sees through that side's Unknown Status. A side that no player runs is run by the GMs,
        and by whoever placed the marker for it."""
        if side == self.side:
            return True
        return side not in self.played and (self.member.is_gm or placed_by == str(self.member.pk))

    def _veiled(self, piece: Piece) -> bool:
        veil = self.state.marks[piece.key].timers.get(Status.UNKNOWN)
        settled = any(str(b.pk) == piece.battle and b.status == Battle.Status.SETTLED for b in self.scene.battles)
        return veil is not None and not settled and not self.knows(piece.side, placed_by=veil.by)

    @cached_property
    def cards(self) -> dict[str, Card]:
        marks = self.state.marks
        pieces = [p for p in (*self.scene.pieces, *self.state.added.values()) if REMOVED not in marks[p.key].ticks]
        veiled = {piece.key for piece in pieces if self._veiled(piece)}
        kills = Counter(marks[piece.key].killer for piece in pieces if piece.key not in veiled)
        return {
            p.key: card_of(self.rules, p, marks[p.key], veiled=p.key in veiled, credited=kills[p.key]) for p in pieces
        }

    def bar_to_marking(self, card: Card) -> str:
        if card.veiled:
            return f"{card} is under Unknown Status, so only its own side can mark it."
        reported = (b for b in self.scene.battles if str(b.pk) == card.piece.battle)
        if filed := next((battle for battle in reported if battle.status != Battle.Status.FIGHTING), None):
            return f"{filed.force} has filed its report, so {card} can no longer be marked."
        return ""

    @cached_property
    def log(self) -> list[Line]:
        """What the viewer may read, newest first, as far back as the last fresh start. A taking back is no line of its
        own: it shows in `gone`."""
        readable = {"", *(key for key, card in self.cards.items() if not card.veiled)}
        log = []
        for line in reversed(self.lines):
            shown = line.card in readable or isinstance(line.event, UnitAdded | UnitRemoved)
            if shown and not line.takes_back and not isinstance(line.event, Ignored):
                log.append(line)
            if line is self.start:
                break
        return log

    def may_take_back(self, line: Line) -> bool:
        return self.may_tap and line.number not in self.gone and not isinstance(line.event, SideTaken)

    def acts_for(self, side: str) -> bool:
        return self.may_tap and (side == self.side or self.member.is_gm)
