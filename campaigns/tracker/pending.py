"""One tap while it is being worked out: what was sent, the dice, and what it will do."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

from django import forms

from campaigns.core.errors import Conflict, Forbidden, offer
from campaigns.core.fields import read_whole
from campaigns.core.operation import DiceWouldFall
from campaigns.tracker.cards import Card
from campaigns.tracker.models import Tap
from campaigns.tracker.table import Table
from rules.dice import Dice, checked
from rules.refusal import Refusal
from rules.working import Worked

F = TypeVar("F", bound=forms.Form)
LAST_TURN = 999
STALE = "That tap is not one that this table knows. Reload the page."


class Moot(Conflict):
    """Someone got there first, or there is nothing left to mark. Sending it again would not help."""


class Misfit(Refusal):
    """A value that no button of a fresh page sends. A player is told to reload, and a bot what would do."""

    def __init__(self, field: str, advice: str) -> None:
        super().__init__(STALE, field=field)
        self.advice = advice


class PendingTap:
    """With no `dice` it is a preview, which ends at the first roll."""

    def __init__(self, table: Table, key: str, sent: Mapping[str, str], dice: Dice | None) -> None:
        self.table, self.state, self.rules, self.names = table, table.state, table.rules, table.scene.names
        self.key, self.sent, self.dice = key, sent, dice
        self.card_key = self.takes_back = ""
        self.effects: list[list[Any]] = []
        self.workings: list[Worked] = []
        self.rolls: list[dict[str, Any]] = []
        self._typed = self._read_dice()

    def choice(self, name: str, options: Collection[str]) -> str:
        if (value := self.sent.get(name, "")) not in options:
            raise Misfit(name, offer(options))
        return value

    def whole(self, name: str, least: int, most: int, label: str = "") -> int:
        """`label` names a number that the player typed."""
        try:
            value = read_whole(self.sent.get(name, ""))
        except ValueError:
            value = least - 1
        if not least <= value <= most:
            if label:
                raise Refusal(f"{label} is a whole number from {least} to {most}.", field=name)
            raise Misfit(name, f"Send a whole number from {least} to {most}." if least <= most else offer(()))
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
            raise Moot(f"Turn {turn} has already ended." if turn < now else f"Turn {turn} has not begun.")
        return turn

    def effect(self, method: Callable[..., None], *arguments: Any) -> None:
        """`method` is one of `State`."""
        self.effects.append([method.__name__, *arguments])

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

    def _kept(self, label: str, shape: list[Any]) -> list[int] | None:
        """The server's roll for this very thing, if it was taken back this turn: nobody gets a second one that way."""
        taps = Tap.objects.filter(fight=self.table.scene.fight, turn=self.state.turn, card=self.card_key)
        rolled, held = [], []
        for key, rolls in [*taps.values_list("key", "rolls"), (self.key, self.rolls)]:
            for roll in rolls:
                if not roll["typed"] and [roll["label"], len(roll["faces"]), roll["sides"]] == [label, *shape]:
                    rolled += [] if roll["kept"] else [roll["faces"]]
                    held += [] if key in self.table.gone else [roll["faces"]]
        for faces in held:
            if faces in rolled:
                rolled.remove(faces)
        return next(iter(rolled), None)

    def roll(self, label: str, count: int = 2, sides: int = 6) -> int:
        """Typed dice are used in order, and the server rolls whatever they do not cover. Refuse before rolling."""
        if self.dice is None:
            raise DiceWouldFall
        typed, self._typed = self._typed[:count], self._typed[count:]
        kept = None if typed else self._kept(label, [count, sides])
        faces = checked(typed, count, sides) if typed else kept or self.dice.roll(count, sides)
        roll = {"label": label, "sides": sides, "faces": list(faces), "typed": bool(typed), "kept": bool(kept)}
        self.rolls.append(roll)
        return sum(faces)


# Each works out one kind of tap, and gives its line for the log.
Verb = Callable[[PendingTap], str]
