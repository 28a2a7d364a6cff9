"""The rows of the after-battle form, as its templates draw them."""

from collections.abc import Iterable
from dataclasses import dataclass

from django import forms

from campaigns.battles.marks import lasting_layout
from campaigns.battles.models import Deployment


@dataclass(frozen=True)
class Cell:
    name: str
    label: str
    value: str
    errors: tuple[str, ...]
    options: tuple[tuple[str, str], ...]
    decimal: bool = False
    narrow: bool = False

    @property
    def answer(self) -> str:
        return dict(self.options).get(self.value, self.value)


def _summary(cells: Iterable[Cell]) -> str:
    """What a closed row says. `battles.js` keeps it up to date in the same words."""
    return " · ".join(f"{cell.label}: {cell.answer}" for cell in cells if cell.value)


@dataclass(frozen=True)
class UnitRow:
    deployment: Deployment
    editable: bool
    damage: Cell | None
    usual: list[Cell]
    rare: list[Cell]
    # Why a file's import judged the damage as it did.
    note: str
    # What the table could not fill in.
    queries: list[str]
    # The engagement's questions about the unit: those with choices, and the rest, each with its condition.
    extras: list[forms.BoundField]
    rare_extras: list[tuple[forms.BoundField, str]]
    sheet: Cell | None = None

    @property
    def has_sheet(self) -> bool:
        return lasting_layout(self.deployment.unit) is not None

    @property
    def unfolded(self) -> bool:
        answered = any(field.value() or field.errors for field, _ in self.rare_extras)
        return answered or any(cell.value or cell.errors for cell in self.rare)

    @property
    def cells(self) -> list[Cell]:
        return [*filter(None, [self.damage]), *self.usual, *self.rare]

    @property
    def summary(self) -> str:
        return _summary(self.cells)

    @property
    def needs_attention(self) -> bool:
        unanswered = any(field.errors or not field.value() for field in self.extras)
        faulty = any(cell.errors for cell in self.cells) or any(field.errors for field, _ in self.rare_extras)
        faulty = faulty or bool(self.sheet and self.sheet.errors)
        return bool(self.queries or self.note) or (self.editable and unanswered) or faulty


@dataclass(frozen=True)
class FoeRow:
    """Plain values, so that a row which has not changed need not be drawn again. `claims` are what a force beside this
    one has been credited with, and `sheet_path` leads to its record sheet, if it has one."""

    number: int
    name: str
    cells: tuple[Cell, ...]
    claims: tuple[str, ...]
    sheet: Cell | None
    sheet_path: str

    @property
    def summary(self) -> str:
        return _summary(cell for cell in self.cells if not cell.name.endswith("-owner"))

    @property
    def needs_attention(self) -> bool:
        return any(cell.errors for cell in [*self.cells, *filter(None, [self.sheet])])
