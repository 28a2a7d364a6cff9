"""The units that a track adds to a side, on top of its FP."""

from dataclasses import asdict, dataclass
from typing import Any

from rules.units import WEIGHED, Kind, WeightClass, describe

SIDES = ("opposing", "allied")


def weight_classes(kind: str) -> list[str]:
    classes = [str(weight) for weight in WeightClass]
    return classes[:-1] if kind == Kind.FIGHTER else classes if kind in WEIGHED else []


@dataclass(frozen=True)
class ExtraUnit:
    """A named design, or failing that any of the kind and weight class. Only `WEIGHED` kinds have a class. It arrives
    in `turn`, if that is above 0, and comes only with the `option` of that name, if it has one."""

    side: str = "opposing"
    count: int = 1
    design: str = ""
    kind: str = "mech"
    weight_class: str = ""
    turn: int = 0
    option: str = ""

    def stored(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value or name not in ("turn", "option")}

    def __str__(self) -> str:
        return f"{self.count} × {self.design or describe(self.kind, self.weight_class)}"
