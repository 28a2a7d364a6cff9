"""One tap's work on one sheet: its acts, its dice and its words."""

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

from campaigns.core.call import digest
from campaigns.core.events import EventRoll
from campaigns.tracker.cards import Card
from campaigns.tracker.models import Tap
from campaigns.tracker.pending import InvalidTap, PendingTap, Result
from campaigns.tracker.sheets.events import SheetMarked
from campaigns.tracker.sheets.trail import SheetInPlay, act_key
from rules.sheets import play
from rules.sheets.acts import Act, Roll
from rules.sheets.state import Check, Due

# An explosion in a full 'Mech asks for a few dozen.
MOST_ROLLS = 200
_PLACING = (Check.CLUSTER, Check.LOCATION, Check.FLOATING)


def sheet_of(card: Card, field: str = "card") -> SheetInPlay:
    if card.sheet is None:
        raise InvalidTap(field, "This unit has no sheet here. It needs a build, and the table the method `phone`.")
    return card.sheet


@dataclass(frozen=True)
class _DiceFor:
    marking: "Marking"
    label: str
    due: str

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        return self.marking.faces(self.label, count, sides, due=self.due)


class Marking:
    def __init__(self, tap: PendingTap, card: Card) -> None:
        self.tap, self.card, self.id = tap, card, digest(tap.key)[:10]
        self.layout, self.sheet = sheet_of(card).layout, sheet_of(card).sheet
        self.acts: list[Act] = []
        self.answers: list[str] = []
        self.said: list[str] = []
        self._read: dict[bool, list[tuple[EventRoll, bool]]] = {}

    def do(self, act: Act) -> None:
        self.sheet = play.apply(self.layout, self.sheet, act, act_key(self.id, len(self.acts)))
        self.acts.append(act)
        self.said += self.sheet.said

    def faces(self, label: str, count: int = 2, sides: int = 6, *, due: str = "") -> tuple[int, ...]:
        if (anywhere := not due) not in self._read:
            self._read[anywhere] = list(self._earlier(anywhere=anywhere))
        faces = self.tap.faces(label, count, sides, earlier=lambda: self._read[anywhere])
        self.answers.append(due)
        return faces

    def _earlier(self, *, anywhere: bool) -> Iterator[tuple[EventRoll, bool]]:
        """A due roll waits from turn to turn, so the dice that were taken back wait as long. So do those of a roll
        that still stands, when the mark that asked for it does not. A to-hit roll is looked for `anywhere`, since
        another target is no reason for another one."""
        table = self.tap.table.present
        card = table.cards.get(self.card.key)
        idle = card.sheet.idle if card and card.sheet else frozenset()
        if not (table.gone or idle):
            return
        taps = Tap.objects.filter(fight=table.scene.fight, number__gt=table.start.number if table.start else 0)
        taps = taps.filter(verb="attack") if anywhere else taps.filter(card=self.card.key)
        for number, rolls in taps.exclude(rolls=[]).values_list("number", "rolls"):
            if isinstance(event := table.lines[number - 1].event, SheetMarked):
                for roll, due in zip(msgspec.convert(rolls, list[EventRoll]), event.answers, strict=False):
                    yield roll, number not in table.gone and (event.id, due) not in idle

    def roll(self, due: Due) -> None:
        where = self.layout.locations.get(due.location)
        label = f"for {_ROLLED_FOR[due.check]}" + (f", {where.name.lower()}" if where else "")
        self.answer(due, play.roll(self.layout, self.sheet, due, _DiceFor(self, label, due.key))[0])

    def answer(self, due: Due, roll: Roll) -> None:
        self.do(roll)
        if not self.sheet.said:
            self.said.append(f"{roll.total} for {_ROLLED_FOR[due.check]}")

    def roll_all(self) -> None:
        while self.sheet.due and len(self.acts) < MOST_ROLLS:
            self.roll(self.sheet.due[0])

    def place(self, attack: Act) -> None:
        """Rolls where an attack lands, and leaves the rolls that follow from its damage due."""
        others = {due.key for due in self.sheet.due}
        self.do(attack)
        while due := next((d for d in self.sheet.due if d.check in _PLACING and d.key not in others), None):
            self.roll(due)

    def event(self, shooter: str = "", shot: tuple[Act, ...] = ()) -> SheetMarked:
        return SheetMarked(self.card.key, self.id, tuple(self.acts), tuple(self.answers), shooter, shot)

    def words(self, *first: str) -> str:
        return ". ".join(sentence.removesuffix(".") for sentence in (*first, *self.said))

    def result(self, otherwise: str = "marked") -> Result:
        return self.event(), f"{self.card}: {self.words() or otherwise}"


# These names find a roll again when it has been taken back, so they hold no figure that another mark could change.
_ROLLED_FOR = {
    Check.CLUSTER: "cluster hits",
    Check.LOCATION: "the hit location",
    Check.FLOATING: "a floating critical",
    Check.CASE_II: "CASE II",
    Check.CRITICAL: "critical hits",
    Check.SLOT: "the critical slot",
    Check.WEAPON_JAM: "the jammed weapon",
    Check.WEAPON_LOST: "the lost weapon",
    Check.MOTIVE: "motive damage",
    Check.CONSCIOUSNESS: "consciousness",
    Check.CATASTROPHE: "catastrophic damage",
    Check.WAKE: "waking",
    Check.PILOTING: "piloting",
    Check.FALL: "the facing after a fall",
    Check.FALL_WOUND: "the pilot's fall",
    Check.SHUTDOWN: "shutdown",
    Check.RESTART: "restarting",
    Check.AMMUNITION: "ammunition and heat",
}
