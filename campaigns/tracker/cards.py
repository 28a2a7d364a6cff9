"""One unit at the table: what can be marked on it, and what its marks come to."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from campaigns.battles.report import Fate
from campaigns.tracker.provisions import EMPLACEMENT, Piece, other
from campaigns.tracker.sheets.outcome import Outcome, outcome_of
from campaigns.tracker.sheets.trail import SheetInPlay
from campaigns.tracker.state import HEAD, LEFT, Marks, Timer
from rules.chaos.crews import DEADLY_WOUNDS, PILOTED
from rules.chaos.crippling import ENGINE_HITS_TO_STOP
from rules.markers.crippling import Standing, Verdict, conditions_of, judge
from rules.markers.hits import Category, limit_of
from rules.markers.statuses import STRANDING, Status
from rules.ruleset import Ruleset
from rules.sheets.state import Check
from rules.units import TROOPS, Damage, Kind

MOST = 99


@dataclass(frozen=True)
class Tally:
    """`before` is what the unit brought with it, and `most` what this battle can add."""

    what: str
    label: str
    noun: str
    count: int
    most: int
    before: int = 0


@dataclass(frozen=True)
class Card:
    """A `veiled` card has none of its marks, but for the status that hides them."""

    piece: Piece
    tallies: tuple[Tally, ...]
    ticks: frozenset[str]
    timers: tuple[Timer, ...]
    stated: str
    killer: str
    captor: str
    verdict: Verdict
    veiled: bool
    # What can be ticked from its record sheet, and the words for each.
    tickable: tuple[tuple[str, str], ...] = ()
    exit: str = ""
    catastrophe_rolled: bool = False
    sheet: SheetInPlay | None = None
    outcome: Outcome | None = None
    # The verdict's level, unless all of that is old damage on its sheet.
    damage_taken: Damage = Damage.NONE

    def __str__(self) -> str:
        return f"{self.piece.name} ({self.piece.crew})" if self.piece.crew else self.piece.name

    @property
    def key(self) -> str:
        return self.piece.key

    @property
    def machine(self) -> bool:
        """Whether it takes hits, rather than losses."""
        return self.piece.kind not in (*TROOPS, EMPLACEMENT)

    @property
    def public(self) -> bool:
        """Whether everyone can see it and its marks."""
        return not (self.piece.hidden or self.timer(Status.UNKNOWN))

    @property
    def conditions(self) -> dict[str, str]:
        listed = dict(self.tickable)
        return listed if self.piece.kind == EMPLACEMENT else listed | {LEFT: "Has left the field"}

    @property
    def stranded(self) -> bool:
        stuck = self.verdict.immobile or any(timer.status in STRANDING for timer in self.timers)
        return stuck and LEFT not in self.ticks

    @property
    def out(self) -> bool:
        return self.verdict.standing == Standing.OUT or LEFT in self.ticks

    @property
    def crew_killed(self) -> bool:
        """A vehicle's tally of wounds stops at 1, so its sheet is asked too."""
        wounds = max(self.piece.wounds + self.count("wounds"), self.outcome.summary.wounds if self.outcome else 0)
        return "crew_killed" in self.ticks or wounds >= DEADLY_WOUNDS

    @property
    def awaits_catastrophe(self) -> bool:
        """Whether its head is destroyed, and nobody has said what became of the pilot."""
        alive = self.piece.wounds + self.count("wounds") < DEADLY_WOUNDS
        return HEAD in self.ticks and alive and not self.catastrophe_rolled

    @property
    def rolls_due(self) -> tuple[Check, ...]:
        return tuple(due.check for due in self.sheet.sheet.due) if self.sheet else ()

    @property
    def order(self) -> str:
        """What the unit has to do, if it no longer just fights."""
        if LEFT in self.ticks:
            return "Off the map"
        if self.verdict.standing == Standing.WITHDRAWS:
            return "Crippled, and cannot withdraw" if self.verdict.immobile else "Must withdraw"
        return "Out of the battle" if self.out else ""

    def tally(self, what: str) -> Tally | None:
        return next((tally for tally in self.tallies if tally.what == what), None)

    def count(self, what: str) -> int:
        return tally.count if (tally := self.tally(what)) else 0

    def timer(self, status: str) -> Timer | None:
        return next((timer for timer in self.timers if timer.status == status), None)


_LOSSES = {
    Kind.INFANTRY: ("Lost", "trooper lost"),
    Kind.BATTLE_ARMOR: ("Lost", "trooper lost"),
    Kind.PROTOMECH: ("ProtoMechs lost", "ProtoMech lost"),
    EMPLACEMENT: ("Damage", "point of damage"),
}


def _tallies(rules: Ruleset, piece: Piece, counts: Mapping[str, int]) -> tuple[Tally, ...]:
    tallies = []

    def offer(what: str, label: str, noun: str, most: int, before: int = 0) -> None:
        tallies.append(Tally(what, label, noun, min(counts.get(what, 0), most), most, before))

    if piece.kind not in (*TROOPS, EMPLACEMENT):
        for category in Category:
            offer(category.value, category.title(), f"{category} hit", limit_of(rules, category))
        if piece.kind in PILOTED:
            offer("wounds", "Wounds", "wound", DEADLY_WOUNDS - piece.wounds, piece.wounds)
        else:
            offer("wounds", "Crew hurt", "crew injury", 1)
    if piece.kind == Kind.MECH:
        offer("engine", "Engine hits", "engine hit", ENGINE_HITS_TO_STOP)
    if piece.kind in _LOSSES and piece.size:
        offer("casualties", *_LOSSES[piece.kind], piece.size - piece.casualties, piece.casualties)
        if piece.kind == Kind.BATTLE_ARMOR:
            offer("suits", "Suits hit", "suit damaged", tallies[-1].most - tallies[-1].count)
    offer("kills", "Kills", "kill", MOST)
    if piece.edge:
        offer("edge", "Edge spent", "Edge spent", piece.edge)
    if piece.ammo:
        offer("ammo", "Ammo, tons", "ton of ammunition spent", MOST)
    return tuple(tallies)


def card_of(
    rules: Ruleset, piece: Piece, marks: Marks, *, veiled: bool, credited: int = 0, sheet: SheetInPlay | None = None
) -> Card:
    """`credited` counts the enemies that name it as their killer. Its kills are never fewer."""
    if veiled:
        marks, credited = Marks(timers={Status.UNKNOWN: marks.timers[Status.UNKNOWN]}), 0
    outcome = outcome_of(rules, sheet) if sheet else None
    counts = marks.counts + Counter(outcome.counts) if outcome and outcome.counts else marks.counts
    ticks = frozenset(marks.ticks)
    tallies = _tallies(rules, piece, {**counts, "kills": max(counts["kills"], credited)})
    totals = {tally.what: (tally.count + tally.before) * (not veiled) for tally in tallies}
    judged = partial(judge, rules, piece.kind, totals, ticks, size=piece.size, damage=Damage(marks.damage))
    verdict = judged(more=outcome.findings if outcome else ())
    return Card(
        piece,
        tallies,
        ticks,
        tuple(marks.timers.values()),
        marks.damage,
        marks.killer,
        marks.captor,
        verdict,
        veiled,
        tuple((key, finding.reason) for key, finding in conditions_of(rules, piece.kind).items()),
        marks.exit,
        marks.catastrophe_rolled,
        sheet,
        outcome,
        judged().damage if sheet and sheet.start.marks.damaged and not sheet.harmed else verdict.damage,
    )


def fate_of(card: Card, holder: str) -> Fate:
    overrun = holder == other(card.piece.side)
    if LEFT in card.ticks:
        return Fate.RECOVERED if card.verdict.damage == Damage.DESTROYED else Fate.USUAL
    if card.verdict.immobile:
        return Fate.USUAL if card.verdict.damage == Damage.DESTROYED else Fate.IMMOBILE
    # Shut down, abandoned or with nobody alive in it: sound enough, but it cannot get away.
    return Fate.LOST if overrun and (card.stranded or card.out) else Fate.USUAL
