"""Choosing with dice."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from rules.dice import Dice

T = TypeVar("T")


def below(dice: Dice, count: int) -> int:
    return (dice.roll(1, count)[0] - 1) % count


def pick(dice: Dice, choices: Sequence[T]) -> T:
    return choices[below(dice, len(choices))]


def shuffled(dice: Dice, choices: Iterable[T]) -> Iterator[T]:
    left = list(choices)
    while left:
        yield left.pop(below(dice, len(left)))


def deck(dice: Dice, choices: Sequence[T]) -> Iterator[T]:
    """Without end, and with no card twice until all have been seen."""
    while choices:
        yield from shuffled(dice, choices)
