"""Ambush rolls only ten-sided dice, read 0 to 9. A percentile roll is two of them, and 00 is 100."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.dice import Dice
from rules.refusal import Refusal

FACES = range(10)


@dataclass
class Throw:
    label: str
    faces: tuple[int, ...]
    meaning: str = ""


class NeedsDie(Refusal):
    """The real dice that were typed in do not reach the end of the sequence."""


class D10:
    """Hands out the server's dice or the faces of real ones, and remembers what each was for."""

    def __init__(self, dice: Dice, typed: Sequence[int] | None = None) -> None:
        if typed is not None and not set(typed) <= set(FACES):
            raise Refusal("A die shows 0 to 9.", field="faces")
        self._dice = dice
        self._typed: Iterator[int] | None = None if typed is None else iter(typed)
        self.throws: list[Throw] = []

    def _throw(self, label: str, count: int, wanted: str) -> tuple[int, ...]:
        if self._typed is None:
            faces = tuple(face % 10 for face in self._dice.roll(count, 10))
        else:
            faces = tuple(face for _, face in zip(range(count), self._typed, strict=False))
        if len(faces) < count:
            raise NeedsDie(f"Next, roll {'two dice' if count == 2 else 'one die'}. {label}: {wanted}.", field="faces")
        self.throws.append(Throw(label, faces))
        return faces

    def one(self, label: str, wanted: str) -> int:
        return self._throw(label, 1, wanted)[0]

    def percent(self, label: str, chance: int) -> bool:
        tens, units = self._throw(label, 2, f"yes on 01 to {chance:02}" if chance > 0 else "never")
        return (10 * tens + units or 100) <= chance

    def means(self, meaning: str) -> None:
        self.throws[-1].meaning = meaning

    def require_all_used(self) -> None:
        if self._typed is not None and (spare := len(list(self._typed))):
            extra = "die is" if spare == 1 else f"{spare} dice are"
            raise Refusal(f"The last {extra} not needed. Check the order, and leave out the rest.", field="faces")


def odds_at_or_under(chance: int) -> Fraction:
    return Fraction(sum(face <= chance for face in FACES), 10)


def span(low: int, high: int) -> str:
    """Faces as the charts write them."""
    low, high = max(low, 0), min(high, 9)
    return "no die" if low > high else str(low) if low == high else f"{low}–{high}"
