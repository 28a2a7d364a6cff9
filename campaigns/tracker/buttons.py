"""The tracker's buttons. Each carries its whole tap as its value, so that it works with or without a script."""

from dataclasses import dataclass, replace
from urllib.parse import urlencode

from campaigns.tracker.cards import MOST, Tally

MOST_PIPS = 6


@dataclass(frozen=True)
class Gauge:
    now: int
    most: int | None

    @property
    def pips(self) -> list[bool]:
        """Empty if there would be too many to read."""
        return [place < self.now for place in range(self.most)] if self.most and self.most <= MOST_PIPS else []


@dataclass(frozen=True)
class Option:
    """One of a `choice`, as an event names it. The taps that choose it and that leave nothing chosen are both on the
    button, so that a phone with no connection can still send the one that its player means."""

    choice: str
    chosen: bool
    choose: str
    clear: str = ""
    # Whether the end of a turn clears it.
    for_a_turn: bool = False


@dataclass(frozen=True)
class Button:
    """`says` is what the list of unsent taps calls it. If it `repeats`, two quick taps are two, and not a slip."""

    label: str
    tap: str
    says: str = ""
    under: str = ""
    gauge: Gauge | None = None
    option: Option | None = None
    spent: bool = False
    repeats: bool = False
    style: str = ""

    def as_option(
        self, choice: str, *, chosen: bool, clear: "Button | None" = None, for_a_turn: bool = False
    ) -> "Button":
        option = Option(choice, chosen, self.tap, clear.tap if clear else "", for_a_turn)
        return replace(self, option=option, tap=clear.tap if chosen and clear else self.tap)


def button(label: str, do: str, says: str = "", **values: object) -> Button:
    return Button(label, urlencode({"do": do, **values}), says)


def checkbox(label: str, do: str, choice: str, *, on: bool, says: str, **values: object) -> Button:
    clear = button(label, do, "", on=0, **values)
    return button(label, do, says, on=1, **values).as_option(choice, chosen=on, clear=clear)


def counter(card: str, name: str, tally: Tally, by: int = 1) -> Button:
    says = f"{name}: {tally.noun}" if by == 1 else f"{name}: {tally.label.lower()} {by:+}"
    made = button(tally.label, "count", says, card=card, what=tally.what, by=by)
    made = replace(made, repeats=True, spent=by > 0 and tally.count >= tally.most)
    if by != 1:
        return replace(made, label=f"+{by}" if by > 0 else f"{tally.label} −{-by}")
    gauge = Gauge(tally.before + tally.count, None if tally.most == MOST else tally.before + tally.most)
    return replace(made, gauge=gauge, style=tally.what)
