"""The tracker's buttons. Each carries its whole tap as its value, so that it works with or without a script."""

from dataclasses import dataclass, replace
from urllib.parse import urlencode

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaigns.tracker.cards import MOST, Tally

MOST_PIPS = 6


@dataclass(frozen=True)
class Key:
    """`says` is what the list of unsent taps calls it, and what a screen reader adds to its label."""

    label: str
    tap: str
    says: str = ""
    under: str = ""
    pressed: bool | None = None
    spent: bool = False
    style: str = ""

    def __str__(self) -> str:
        flags = " disabled" * self.spent
        flags += "" if self.pressed is None else f' aria-pressed="{str(self.pressed).lower()}"'
        return format_html(
            '<button class="key {}" name="tap" value="{}" data-says="{}"{}><span>{}</span>{}</button>',
            self.style,
            self.tap,
            self.says or self.label,
            mark_safe(flags),
            self.label,
            format_html(" <small>{}</small>", self.under) if self.under else "",
        )


def key(label: str, do: str, says: str = "", **values: object) -> Key:
    return Key(label, urlencode({"do": do, **values}), says)


def toggle(label: str, do: str, on: bool, says: str = "", **values: object) -> Key:
    """It sends the state that it wants, so that two players who tap it at once agree."""
    return replace(key(label, do, says, on=int(not on), **values), pressed=on)


def _gauge(tally: Tally) -> SafeString | str:
    now, most = tally.before + tally.count, tally.before + tally.most
    if tally.most == MOST:
        return format_html("<b>{}</b>", now)
    if most > MOST_PIPS:
        return format_html("<b>{}</b> of {}", now, most)
    pips = '<i class="on"></i>' * now + "<i></i>" * (most - now)
    return format_html('{}<span class="sr">{} of {}</span>', mark_safe(pips), now, most)


def counter(card: str, name: str, tally: Tally, by: int = 1) -> Key:
    says = f"{name}: {tally.noun}" if by == 1 else f"{name}: {tally.label.lower()} {by:+}"
    made = key(tally.label, "count", says, card=card, what=tally.what, by=by)
    if by != 1:
        label = f"+{by}" if by > 0 else f"{tally.label} −{-by}"
        return replace(made, label=label, spent=by > 0 and tally.count >= tally.most)
    return replace(made, under=_gauge(tally), spent=tally.count >= tally.most, style=tally.what)
