"""The units that a track adds to a side, on top of its FP."""

from dataclasses import dataclass

from rules.units import WEIGHED, Kind, WeightClass, describe

SIDES = ("opposing", "allied")


def weight_classes(kind: str) -> list[str]:
    classes = [str(weight) for weight in WeightClass]
    return classes[:-1] if kind == Kind.FIGHTER else classes if kind in WEIGHED else []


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
