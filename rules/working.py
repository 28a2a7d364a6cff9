"""A figure together with the sum behind it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, Self

Number = Fraction | int


class Mark(StrEnum):
    """Where a value comes from, the surest first."""

    PRINTED = "printed"
    DERIVED = "derived"
    OURS = "ours"
    HOUSE = "house"


def weakest(*marks: Mark) -> Mark:
    return max(marks, key=list(Mark).index)


@lru_cache(maxsize=4096)
def _decimals(above: int, below: int, places: int) -> str:
    whole, part = divmod(round(Fraction(abs(above) * 10**places, below)), 10**places)
    text = f"{whole:,}.{part:0{places}}".rstrip("0").rstrip(".")
    return f"−{text}" if above < 0 else text


def to_places(value: Number, places: int) -> str:
    return _decimals(*value.as_integer_ratio(), places)


def number(value: Number) -> str:
    """For display: thousands separated, and up to three decimals."""
    return to_places(value, 3)


def signed(value: Number) -> str:
    return f"+{number(value)}" if value > 0 else number(value)


def nearest(value: Number) -> int:
    """The nearest whole number, halves up."""
    return math.floor(value + Fraction(1, 2))


@dataclass(frozen=True)
class Step:
    label: str
    amount: Fraction | None = None
    mark: Mark | None = None


@dataclass(frozen=True)
class Worked:
    """The value is the sum of the steps, so the two cannot disagree. A step with no amount only explains."""

    title: str
    unit: str = ""
    steps: tuple[Step, ...] = ()

    @cached_property
    def value(self) -> Fraction:
        # Over a common denominator, since adding Fractions one by one is slow.
        amounts = [step.amount.as_integer_ratio() for step in self.steps if step.amount is not None]
        common = math.lcm(*[below for _, below in amounts])
        return Fraction(sum([above * (common // below) for above, below in amounts]), common)

    @property
    def whole(self) -> int:
        value = self.value
        if value.denominator != 1:
            raise ValueError(f"{self.title} is {value}, which was never rounded")
        return value.numerator

    def _followed_by(self, *steps: Step) -> Self:
        return type(self)(self.title, self.unit, self.steps + steps)

    def plus(self, label: str, amount: Number, mark: Mark | None = None) -> Self:
        return self._followed_by(Step(label, amount if type(amount) is Fraction else Fraction(amount), mark))

    def note(self, label: str, mark: Mark | None = None) -> Self:
        return self._followed_by(Step(label, None, mark))

    def times(self, label: str, factor: Number, mark: Mark | None = None) -> Self:
        value = self.value
        product = value * factor
        return self.plus(f"{label}: {number(value)} × {number(factor)} = {number(product)}", product - value, mark)

    def joined(self, other: "Worked") -> Self:
        return self._followed_by(*other.steps)

    def titled(self, title: str) -> Self:
        return replace(self, title=title)

    def rounded_up(self) -> Self:
        return self._rounded("Rounded up", math.ceil(self.value))

    def rounded_down(self) -> Self:
        return self._rounded("Rounded down", math.floor(self.value))

    def rounded(self) -> Self:
        return self._rounded("Rounded to the nearest", nearest(self.value))

    def _rounded(self, label: str, result: int) -> Self:
        value = self.value
        return self if result == value else self.plus(label, result - value)

    def to_json(self) -> dict[str, Any]:
        steps = [[s.label, None if s.amount is None else str(s.amount), s.mark] for s in self.steps]
        return {"title": self.title, "unit": self.unit, "steps": steps}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        steps = (
            Step(label, None if amount is None else Fraction(amount), Mark(mark) if mark else None)
            for label, amount, mark in data["steps"]
        )
        return cls(data["title"], data["unit"], tuple(steps))


def total(title: str, unit: str, parts: Iterable[Worked]) -> Worked:
    """One step for each part."""
    return Worked(title, unit, tuple(Step(part.title, part.value) for part in parts))
