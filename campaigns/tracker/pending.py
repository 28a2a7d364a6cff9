"""One tap while it is being worked out: what was sent, the dice, and what it will do."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec
from django import forms
from django.db.models import Q

from campaigns.core.errors import Conflict, Forbidden, offer
from campaigns.core.events import EventRoll
from campaigns.core.fields import read_whole
from campaigns.core.forms import ActionForm
from campaigns.core.operation import DiceWouldFall
from campaigns.tracker.cards import Card
from campaigns.tracker.events import TableEvent
from campaigns.tracker.models import Tap
from campaigns.tracker.table import TrackerState
from rules.dice import Dice, checked
from rules.refusal import Refusal
from rules.working import Worked

F = TypeVar("F", bound=forms.Form)
# Gives the rolls that a new one might repeat, each with whether it still stands.
EarlierRolls = Callable[[], Iterable[tuple[EventRoll, bool]]]
LAST_TURN = 999
STALE = "That tap is not one that this table knows. Reload the page."


class AlreadyDone(Conflict):
    """Someone got there first, or there is nothing left to mark. Sending it again would not help."""


class InvalidTap(Refusal):
    """A value that no button of a fresh page sends. A player is told to reload, and a bot what would do."""

    def __init__(self, field: str, advice: str) -> None:
        super().__init__(STALE, field=field)
        self.advice = advice


class PendingTap:
    """`table` is as it stood in the turn in which the tap was made. With no `dice` it is a preview, which ends at the
    first roll."""

    def __init__(self, table: TrackerState, key: str, sent: Mapping[str, str], dice: Dice | None) -> None:
        self.table, self.state, self.rules, self.names = table, table.state, table.rules, table.scene.names
        self.key, self.sent, self.dice = key, sent, dice
        self.card_key = ""
        self.takes_back: int | None = None
        self.workings: list[Worked] = []
        self.rolls: list[EventRoll] = []
        self._typed = self._read_dice()

    def choice(self, name: str, options: Collection[str]) -> str:
        if (value := self.sent.get(name, "")) not in options:
            raise InvalidTap(name, offer(options))
        return value

    def flag(self, name: str) -> bool:
        return self.sent.get(name, "").lower() not in ("", "0", "false")

    def whole(self, name: str, least: int, most: int, label: str = "") -> int:
        """`label` names a number that the player typed."""
        try:
            value = read_whole(self.sent.get(name, ""))
        except ValueError:
            value = least - 1
        if not least <= value <= most:
            if label:
                raise Refusal(f"{label} is a whole number from {least} to {most}.", field=name)
            raise InvalidTap(name, f"Send a whole number from {least} to {most}." if least <= most else offer(()))
        return value

    def form(self, form: F) -> dict[str, Any]:
        for name, errors in form.errors.items():
            label, error = str(form.fields[name].label) if name in form.fields else "", str(errors[0])
            raise Refusal(error if error.startswith(label) else f"{label}: {error}", field=name)
        return form.cleaned_data

    def card(self, key: str | None = None) -> Card:
        """The unit that the tap is about, if the actor may mark it."""
        card = self.table.cards.get(self.sent.get("card", "") if key is None else key)
        if card is None:
            raise Conflict("That unit is not at the table.")
        if bar := self.table.bar_to_marking(card):
            raise Forbidden(bar)
        self.card_key = card.key
        return card

    def this_turn(self) -> int:
        """Two players often reach for the same button. The tap names its turn, so that only the first counts."""
        turn, now = self.whole("turn", 1, LAST_TURN), self.state.turn
        if turn != now:
            raise AlreadyDone(f"Turn {turn} has already ended." if turn < now else f"Turn {turn} has not begun.")
        return turn

    def require_real_dice(self) -> None:
        if not self.table.member.campaign.typed_dice:
            raise Refusal("In this campaign the server rolls all dice.", field="dice")

    def _read_dice(self) -> list[int]:
        if not (text := self.sent.get("dice", "").strip()):
            return []
        self.require_real_dice()
        if not re.fullmatch(r"[0-9 ,.+]{1,30}", text):
            raise Refusal("Type each die as a digit, such as 3 5.", field="dice")
        return [int(face) for face in re.findall(r"10|[0-9]", text)]

    def _this_turn(self) -> Iterator[tuple[EventRoll, bool]]:
        """The unit's rolls in or since the tap's turn, so that naming another turn gets nobody a second one."""
        table, turn = self.table.present, self.state.turn
        if not table.gone:
            return
        began = table.turn_ends[turn - 2] if turn > 1 else table.start
        since = Q(turn=turn) | Q(number__gt=began.number if began else 0)
        taps = Tap.objects.filter(since, fight=table.scene.fight, card=self.card_key).values_list("number", "rolls")
        for number, rolls in taps:
            yield from ((roll, number not in table.gone) for roll in msgspec.convert(rolls, list[EventRoll]))

    def _kept(self, label: str, count: int, sides: int, earlier: EarlierRolls) -> list[int] | None:
        """The server's roll for this very thing, if it was taken back: nobody gets a second one that way."""
        rolled, held = [], []
        for roll, stands in [*earlier(), *((roll, True) for roll in self.rolls)]:
            if not roll.typed and (roll.label, len(roll.faces), roll.sides) == (label, count, sides):
                rolled += [] if roll.kept else [roll.faces]
                held += [roll.faces] if stands else []
        for faces in held:
            if faces in rolled:
                rolled.remove(faces)
        return next(iter(rolled), None)

    def faces(self, label: str, count: int, sides: int, earlier: EarlierRolls | None = None) -> tuple[int, ...]:
        """Typed dice are used in order, and the server rolls whatever they do not cover. Refuse before rolling."""
        if self.dice is None:
            raise DiceWouldFall
        typed, self._typed = self._typed[:count], self._typed[count:]
        kept = None if typed else self._kept(label, count, sides, earlier or self._this_turn)
        faces = checked(typed, count, sides) if typed else kept or self.dice.roll(count, sides)
        self.rolls.append(EventRoll(label, sides, list(faces), typed=bool(typed), kept=bool(kept)))
        return tuple(faces)

    def roll(self, label: str, count: int = 2, sides: int = 6) -> int:
        return sum(self.faces(label, count, sides))


# What a tap comes to, and its line for the log.
Result = tuple[TableEvent, str]


@dataclass(frozen=True)
class Verb:
    """One kind of tap, which a button names as `do`. It reads `fields`, or those of its `form`. One that is `dated`
    counts in the turn in which it was made; the rest act on the table as it is when they arrive."""

    work: Callable[[PendingTap], Result]
    fields: tuple[str, ...] = ()
    form: type[ActionForm] | None = None
    dated: bool = True

    @property
    def name(self) -> str:
        return self.work.__name__

    @property
    def reads(self) -> tuple[str, ...]:
        return tuple(self.form.base_fields) if self.form else self.fields
