"""A table as one member sees it. Every page, poll and refusal reads it, so what it hides stays hidden."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from campaigns.battles.models import Battle
from campaigns.core.models import Member
from campaigns.tracker.cards import Card, card_of
from campaigns.tracker.events import Ignored, Line, SideTaken, TakenBack, UnitAdded, UnitRemoved
from campaigns.tracker.models import Game
from campaigns.tracker.provisions import SIDES, US, Piece
from campaigns.tracker.replay import Replay, replay_of
from campaigns.tracker.scene import Scene, Subject, scene_of
from campaigns.tracker.sheets.blanks import of_added
from campaigns.tracker.sheets.trail import SheetInPlay
from campaigns.tracker.state import MARKERS, PHONE, REMOVED, State
from rules.markers.statuses import Status
from rules.ruleset import Ruleset


class TrackerState:
    """With `present`, it is the table as one of its earlier turns ended, and `lines` reach only that far."""

    def __init__(
        self, member: Member, rules: Ruleset, scene: Scene, replay: Replay, present: "TrackerState | None" = None
    ) -> None:
        self.member, self.rules, self.scene, self.replay = member, rules, scene, replay
        self.lines, self.gone = replay.lines, replay.gone
        self.present = present or self
        self.blanks: dict[str, SheetInPlay | None] = {}

    @classmethod
    def of(cls, member: Member, subject: Subject) -> "TrackerState":
        scene = scene_of(member, subject)
        return cls(member, member.campaign.rules, scene, replay_of(scene.fight))

    @property
    def state(self) -> State:
        return self.replay.state

    def append(self, line: Line) -> None:
        self.replay.extend([line])
        for derived in ("cards", "log"):
            self.__dict__.pop(derived, None)

    @property
    def start(self) -> Line | None:
        """The last fresh start that stands."""
        return self.replay.start

    @property
    def turn_ends(self) -> list[Line]:
        """The lines that ended turn 1, turn 2 and so on."""
        return self.replay.turn_ends

    def in_turn(self, turn: int) -> "TrackerState":
        if turn >= self.state.turn:
            return self
        return TrackerState(self.member, self.rules, self.scene, self.replay.before(self.turn_ends[turn - 1]), self)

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
        """Whether both sides field their own forces. An enemy's commander does not."""
        return len(self.played) == len(SIDES) and not self.scene.commander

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
        sheets = {piece.key: self._sheet(piece) for piece in pieces if piece.key not in veiled}
        return {
            p.key: card_of(
                self.rules, p, marks[p.key], veiled=p.key in veiled, credited=kills[p.key], sheet=sheets.get(p.key)
            )
            for p in pieces
        }

    def _sheet(self, piece: Piece) -> SheetInPlay | None:
        """One that has marks counts whatever the method, so that nothing is lost by switching."""
        trail, present = self.state.marks[piece.key].trail, self.present
        if not trail and present.method != PHONE:
            return None
        if piece.key not in present.blanks:
            if blank := self.scene.sheets.get(piece.key):
                present.blanks[piece.key] = blank(self.rules)
            else:
                added = (*present.state.added.values(), piece)
                present.blanks |= dict.fromkeys(each.key for each in added) | of_added(self.member.campaign, added)
        start = present.blanks[piece.key]
        return trail.played_on(start) if start and trail and not start.final else start

    def bar_to_marking(self, card: Card) -> str:
        if card.veiled:
            return f"{card} is under Unknown Status, so only its own side can mark it."
        reported = (b for b in self.scene.battles if str(b.pk) == card.piece.battle)
        if filed := next((battle for battle in reported if battle.status != Battle.Status.FIGHTING), None):
            return f"{filed.force} has filed its report, so {card} can no longer be marked."
        return ""

    def newest(self) -> Iterator[Line]:
        """What the viewer may read, newest first, as far back as the last fresh start. A taking back is no line of its
        own: it shows in `gone`."""
        readable, start = {"", *(key for key, card in self.cards.items() if not card.veiled)}, self.start
        for line in reversed(self.lines):
            shown = line.card in readable or isinstance(line.event, UnitAdded | UnitRemoved)
            if shown and not line.takes_back and not isinstance(line.event, Ignored):
                yield line
            if line is start:
                break

    @cached_property
    def log(self) -> list[Line]:
        return list(self.newest())

    def last_on(self, card: Card) -> Line | None:
        """The latest mark on a unit that stands."""
        since = self.start.number if self.start else 0
        marks = (line for line in reversed(self.replay.by_card.get(card.key, ())) if line.number > since)
        kinds = UnitAdded | UnitRemoved | Ignored | TakenBack
        return next((line for line in marks if not isinstance(line.event, kinds) and self.may_take_back(line)), None)

    def may_take_back(self, line: Line) -> bool:
        return self.may_tap and line.number not in self.gone and not isinstance(line.event, SideTaken)

    def acts_for(self, side: str) -> bool:
        return self.may_tap and (side == self.side or self.member.is_gm)
