"""What a reader takes from a file."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from rules.builds.build import Build
from rules.builds.filed import open_build
from rules.units import Kind, Motive, RulesLevel, TechBase


class Unreadable(Exception):
    """The message names the cause, in the words of whoever holds the file."""


class Unrecognized(Unreadable):
    """The file may well be sound, but is of some other format."""


@dataclass(frozen=True)
class Listed:
    """One design. Tons, BV and cost are the whole unit's, and None is a figure that the list does not give."""

    chassis: str
    model: str
    kind: Kind
    tons: Decimal
    tech_base: TechBase = TechBase.INNER_SPHERE
    rules_level: RulesLevel = RulesLevel.INTRODUCTORY
    # Mixed technology on a chassis that the list does not name: `tech_base` is a guess.
    base_guessed: bool = False
    troopers: int = 0
    motive: Motive | None = None
    omni: bool = False
    unofficial: bool = False
    year: int | None = None
    bv: int | None = None
    cost: int | None = None
    walk: int | None = None
    jump: int | None = None
    # Its engine, armor and equipment. docs/develop/builds.md gives the shape.
    build: dict[str, Any] = field(default_factory=dict, hash=False, repr=False)
    line: int = field(default=0, compare=False, repr=False)
    # Which of `bv` and `cost` we worked out from its build.
    worked: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.chassis} {self.model}".strip()

    @property
    def built(self) -> Build | None:
        figures = {name: getattr(self, name) for name in ("kind", "walk", "jump", "troopers", "omni")}
        return open_build(self.build, tons=float(self.tons), clan=self.tech_base == TechBase.CLAN, **figures)

    def to_json(self) -> dict[str, Any]:
        tons = int(self.tons) if self.tons == int(self.tons) else float(self.tons)
        values = {"name": self.name, **vars(self), "tons": tons or None, "troopers": self.troopers or None}
        values.update(build=self.build or None, line=None, worked=list(self.worked) or None)
        return {name: value for name, value in values.items() if value is not None}


@dataclass
class UnitList:
    format: str
    units: list[Listed] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        return {"format": self.format, "units": [unit.to_json() for unit in self.units], "warnings": self.warnings}
