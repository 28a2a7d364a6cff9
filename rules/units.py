"""What the rules need to know about a unit."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from rules.names import name_of, upper_first
from rules.refusal import Refusal
from rules.working import Number, number


class Kind(StrEnum):
    MECH = "mech"
    VEHICLE = "vehicle"
    FIGHTER = "fighter"
    BATTLE_ARMOR = "battle_armor"
    INFANTRY = "infantry"
    PROTOMECH = "protomech"
    DROPSHIP = "dropship"
    JUMPSHIP = "jumpship"


class TechBase(StrEnum):
    INNER_SPHERE = "inner_sphere"
    CLAN = "clan"


class RulesLevel(StrEnum):
    INTRODUCTORY = "introductory"
    STANDARD = "standard"
    ADVANCED = "advanced"
    EXPERIMENTAL = "experimental"


class WeightClass(StrEnum):
    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"
    ASSAULT = "assault"


class Damage(StrEnum):
    NONE = "none"
    MINOR = "minor"
    HEAVY = "heavy"
    CRIPPLED = "crippled"
    DESTROYED = "destroyed"


class Motive(StrEnum):
    FOOT = "foot"
    JUMP = "jump"
    MOTORIZED = "motorized"
    MECHANIZED = "mechanized"


class Formation(StrEnum):
    LANCE = "lance"
    STAR = "star"
    LEVEL_II = "level_ii"


class Quirk(StrEnum):
    EASY = "easy"
    DIFFICULT = "difficult"


class Rating(StrEnum):
    """The column of a random assignment table, best first."""

    A = "a"
    B = "b"
    C = "c"
    D = "d"
    F = "f"


WEIGHED = (Kind.MECH, Kind.VEHICLE, Kind.FIGHTER)
TROOPS = (Kind.BATTLE_ARMOR, Kind.INFANTRY)
SHIPS = (Kind.DROPSHIP, Kind.JUMPSHIP)
OUT_OF_ACTION = (Damage.CRIPPLED, Damage.DESTROYED)


def worst(*levels: Damage) -> Damage:
    return max(levels, key=list(Damage).index)


_LIGHTEST_FIRST = tuple(WeightClass)


def weight_class(kind: str, tons: Number) -> WeightClass | None:
    """None for the kinds that have no weight classes."""
    tons = tons.numerator if tons.denominator == 1 else tons
    if kind == Kind.MECH:
        heavier = (tons > 35, tons > 55, tons > 75)
    elif kind == Kind.VEHICLE:
        heavier = (tons >= 40, tons >= 60, tons >= 80)
    elif kind == Kind.FIGHTER:
        heavier = (tons > 45, tons > 70, False)
    else:
        return None
    return _LIGHTEST_FIRST[sum(heavier)]


def typical_tons(kind: str, weight: WeightClass) -> int:
    """A tonnage in the class, for a unit whose design is not known yet."""
    tons = {WeightClass.LIGHT: 30, WeightClass.MEDIUM: 50, WeightClass.HEAVY: 75, WeightClass.ASSAULT: 90}[weight]
    if weight_class(kind, tons) != weight:
        raise Refusal("Fighters are light, medium or heavy. Choose one of those.", field="weight_class")
    return tons


def describe(kind: str, weight: str | None) -> str:
    """Such as "heavy 'Mech" or "infantry platoon"."""
    lower = {"vehicle": "vehicle", "fighter": "fighter", "battle_armor": "battle armor squad"}
    noun = "infantry platoon" if kind == Kind.INFANTRY else lower.get(kind) or name_of(kind)
    return f"{weight} {noun}" if weight else noun


@dataclass(frozen=True)
class Spec:
    """`tons` is the whole unit's, and `troopers` counts its troopers, suits or ProtoMechs."""

    kind: Kind
    tons: Fraction = Fraction(0)
    troopers: int = 0
    tech_base: TechBase = TechBase.INNER_SPHERE
    rules_level: RulesLevel = RulesLevel.INTRODUCTORY
    motive: Motive = Motive.FOOT
    damage: Damage = Damage.NONE
    name: str = ""

    @property
    def weight_class(self) -> WeightClass | None:
        return weight_class(self.kind, self.tons)

    @property
    def clan(self) -> bool:
        return self.tech_base == TechBase.CLAN

    @property
    def grade(self) -> str:
        """Infantry knows two levels only: `standard` and `advanced`."""
        return "advanced" if self.rules_level in (RulesLevel.ADVANCED, RulesLevel.EXPERIMENTAL) else "standard"

    @property
    def label(self) -> str:
        what = describe(self.kind, self.weight_class)
        return f"{self.name}, {what}" if self.name else upper_first(what)

    @property
    def tonnage(self) -> str:
        return f"{number(self.tons)} tons"
