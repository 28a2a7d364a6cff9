"""Dice are handed to whatever rolls them, so that tests and the demo can fix their faces."""

import random
from collections.abc import Sequence
from fractions import Fraction
from typing import Protocol

from rules.refusal import Refusal


class Dice(Protocol):
    def roll(self, count: int, sides: int) -> tuple[int, ...]: ...


class RandomDice:
    """The system's randomness, or a repeatable sequence when given a seed."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.SystemRandom() if seed is None else random.Random(seed)

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        return tuple(self._random.randint(1, sides) for _ in range(count))


def checked(faces: Sequence[int], count: int, sides: int) -> tuple[int, ...]:
    """Faces that a player read off real dice."""
    if len(faces) != count or not all(1 <= face <= sides for face in faces):
        raise Refusal(f"Enter {'one die,' if count == 1 else f'{count} dice, each'} from 1 to {sides}.")
    return tuple(faces)


def chance_of(target: int) -> Fraction:
    """The chance that 2d6 reach the target."""
    return Fraction(sum(a + b >= target for a in range(1, 7) for b in range(1, 7)), 36)
