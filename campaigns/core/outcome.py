"""What an operation comes to: shown as a preview, or kept as a journal entry."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from hashlib import sha256
from typing import Any

from campaigns.core.models import Category, Line, Roll
from rules.working import Worked


@dataclass(frozen=True)
class Shift:
    """One purse, before and after."""

    currency: str
    before: Fraction
    after: Fraction
    # Named only when more than one force is concerned.
    whose: str = ""

    @property
    def amount(self) -> Fraction:
        return self.after - self.before


def shifts(lines: Iterable[Line]) -> list[Shift]:
    purses: dict[tuple[Any, ...], Shift] = {}
    lines = list(lines)
    several = len({line.force_id for line in lines}) > 1
    for line in lines:
        key = (line.force_id, line.seat_id, line.currency)
        before = purses[key].before if key in purses else line.left - line.moved
        purses[key] = Shift(line.get_currency_display(), before, line.left, line.force.name if several else "")
    return [shift for shift in purses.values() if shift.amount]


def _digest(parts: list[str]) -> str:
    return sha256("|".join(parts).encode()).hexdigest()[:20] if parts else ""


@dataclass
class Outcome:
    summary: str = ""
    reason: str = ""
    # The reason, if there is no other.
    standing_in: str = ""
    notes: list[str] = field(default_factory=list)
    # Those of the notes that tell of a death or a lost unit.
    grave_notes: list[str] = field(default_factory=list)
    workings: list[Worked] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    # Figures that the user agrees to although no money moves yet: a target number, a request's price.
    quotes: list[str] = field(default_factory=list)
    # How the purses will move once a request is granted or a report confirmed.
    expected: list[Shift] = field(default_factory=list)
    # What a preview says of the rows that will change. The journal does not keep it.
    effects: list[str] = field(default_factory=list)
    # The label and path of each page that a preview offers to visit first, and come back from.
    detours: list[tuple[str, str]] = field(default_factory=list)
    headline: str = ""
    page: str = ""
    answer: dict[str, Any] = field(default_factory=dict)
    awaits_dice: bool = False
    revealed: bool = False
    # Who the journal names, when it is not the caller.
    actor: str = ""

    @property
    def shifts(self) -> list[Shift]:
        return shifts(self.lines) or self.expected

    @property
    def brief(self) -> bool:
        """Short enough to show with every working open."""
        return sum(len(working.steps) + 1 for working in self.workings) <= 14

    @property
    def price(self) -> str:
        """Stands for the whole bill in a form. Empty when there is nothing to agree to."""
        return _digest([*(f"{line.currency}:{line.amount}" for line in self.lines), *self.quotes])

    @property
    def price_however_paid(self) -> str:
        return _digest(
            [f"{line.currency}:{line.amount}" for line in self.lines if line.category != Category.CONVERSION]
        )
