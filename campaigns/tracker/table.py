"""A table as one member sees it. Every page, poll and refusal reads it, so what it hides stays hidden."""

from collections import Counter
from functools import cached_property

from campaigns.battles.models import Battle
from campaigns.core.models import Member
from campaigns.tracker.cards import Card, card_of
from campaigns.tracker.models import Game, Tap
from campaigns.tracker.provisions import SIDES, US, ClauseInPlay, Piece
from campaigns.tracker.scene import Scene, Subject, scene_of
from campaigns.tracker.state import MARKERS, RESET, Line, State, Use, apply, fold
from rules.markers.statuses import Status
from rules.ruleset import Ruleset

REMOVED = "removed"


class Table:
    def __init__(self, member: Member, rules: Ruleset, scene: Scene, lines: list[Line]) -> None:
        self.member, self.rules, self.scene, self.lines = member, rules, scene, lines
        self.clause_rules = scene.provisions.rules or rules
        self.state: State = fold(lines)
        # The actor who took each tap back.
        self.gone = {line.takes_back: line.actor for line in lines if line.takes_back}

    @classmethod
    def of(cls, member: Member, subject: Subject) -> "Table":
        scene = scene_of(member, subject)
        lines = map(Line._make, Tap.objects.filter(fight=scene.fight).values_list(*Line._fields))
        return cls(member, member.campaign.rules, scene, list(lines))

    def append(self, line: Line) -> None:
        self.lines.append(line)
        if line.takes_back:
            self.gone[line.takes_back] = line.actor
        self.state = fold(self.lines) if line.takes_back else apply(self.state, line)
        for derived in ("cards", "log"):
            self.__dict__.pop(derived, None)

    @property
    def side(self) -> str:
        """The one that the viewer plays, if any."""
        return self.state.seats.get(str(self.member.pk), self.scene.side) if self.member.plays else ""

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
            return set(({str(game.host_id): US} | self.state.seats).values())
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
            if (line.card in readable or line.verb in ("add", "remove")) and not line.takes_back:
                log.append(line)
            if line.verb == RESET and line.key not in self.gone:
                break
        return log

    def may_take_back(self, line: Line) -> bool:
        return self.may_tap and line.key not in self.gone and line.verb != "join"

    def clause(self, side: str, key: str) -> ClauseInPlay | None:
        return next((c for c in self.scene.provisions.clauses if (c.side, c.key) == (side, key)), None)

    def uses(self, side: str, clause: str) -> list[Use]:
        return [use for use in self.state.uses if (use.side, use.clause) == (side, clause)]

    def used_this_turn(self, side: str, clause: str) -> bool:
        return any(use.turn == self.state.turn for use in self.uses(side, clause))

    def acts_for(self, side: str) -> bool:
        return self.may_tap and (side == self.side or self.member.is_gm)
