"""The units that a track adds to a side, on top of its FP."""

from dataclasses import dataclass

from rules.units import describe

SIDES = ("opposing", "allied")


@dataclass(frozen=True)
class ExtraUnit:
    """A named design, or failing that any of the kind and weight class. Only `WEIGHED` kinds have a class."""

    side: str = "opposing"
    count: int = 1
    design: str = ""
    kind: str = "mech"
    weight_class: str = ""

    def __str__(self) -> str:
        return f"{self.count} × {self.design or describe(self.kind, self.weight_class)}"
