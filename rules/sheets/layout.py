"""What is printed on a unit's sheet before anything is marked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from functools import cached_property

from rules.chaos.crippling import Place
from rules.refusal import Refusal
from rules.units import Kind, RulesLevel


class Form(StrEnum):
    BIPED = "biped"
    QUAD = "quad"
    GROUND = "ground"
    VTOL = "vtol"
    INFANTRY = "infantry"
    BATTLE_ARMOR = "battle_armor"


class System(StrEnum):
    ENGINE = "engine"
    GYRO = "gyro"
    COCKPIT = "cockpit"
    SENSORS = "sensors"
    LIFE_SUPPORT = "life_support"
    SHOULDER = "shoulder"
    UPPER_ARM = "upper_arm"
    LOWER_ARM = "lower_arm"
    HAND = "hand"
    HIP = "hip"
    UPPER_LEG = "upper_leg"
    LOWER_LEG = "lower_leg"
    FOOT = "foot"


_KINDS = {
    Form.BIPED: Kind.MECH,
    Form.QUAD: Kind.MECH,
    Form.GROUND: Kind.VEHICLE,
    Form.VTOL: Kind.VEHICLE,
    Form.INFANTRY: Kind.INFANTRY,
    Form.BATTLE_ARMOR: Kind.BATTLE_ARMOR,
}


@dataclass(frozen=True)
class Slot:
    """A 'Mech's critical slot, or a line of a vehicle's equipment. Its key is such as `lt:3`, counting from 1."""

    location: str
    number: int
    name: str = ""
    system: System | None = None
    # The key of the item that fills it.
    item: str = ""
    # The critical hits that disable it: 2 if armored, and 0 if it is empty or can take none.
    takes: int = 1

    @cached_property
    def key(self) -> str:
        return f"{self.location}:{self.number}"


@dataclass(frozen=True)
class Shot:
    """What a weapon does with one sort of ammunition. The triples are for short, medium and long range."""

    damage: tuple[int, int, int] = (0, 0, 0)
    ranges: tuple[int, int, int] | None = None
    minimum: int = 0
    to_hit: tuple[int, int, int] = (0, 0, 0)
    # The row of the cluster table, or 0, and the damage for each location roll.
    rack: tuple[int, int, int] = (0, 0, 0)
    group: int = 0
    cluster_modifier: tuple[int, int, int] = (0, 0, 0)
    # Added to the cluster roll while the Artemis or Apollo that guides the weapon works.
    guided: int = 0


@dataclass(frozen=True)
class Item:
    """A weapon, a bin or other equipment. Its key is that of its first slot."""

    key: str
    name: str
    location: str
    slots: tuple[str, ...]
    flags: frozenset[str] = frozenset()
    # MegaMek's name for it.
    id: str = ""
    rear: bool = False
    weapon: bool = False
    heat: int = 0
    guided_by: str = ""
    # A bin feeds the weapons of its family.
    family: str = ""
    # In a full bin, or 1 in a one-shot launcher.
    shots: int = 0
    # For ammunition, for each shot left.
    explosion: int = 0
    tons: Fraction = Fraction(0)
    level: RulesLevel = RulesLevel.STANDARD
    # A weapon's figures with each bin that feeds it, by the bin's key, and under "" its own.
    fires: Mapping[str, Shot] = field(default_factory=dict)

    @property
    def is_bin(self) -> bool:
        return bool(self.shots) and not self.weapon

    @property
    def most_shots(self) -> int:
        """In one turn."""
        return 6 if "rotary" in self.flags else 2 if "ultra" in self.flags else 1


@dataclass(frozen=True)
class Location:
    key: str
    name: str
    short: str
    place: Place
    armor: int
    structure: int
    # None where there is one face only.
    rear: int | None = None
    # Where excess damage goes, and the limb that is lost with it.
    inward: str = ""
    carries: str = ""
    slots: tuple[Slot, ...] = ()
    # 1 for CASE, and 2 for CASE II.
    case: int = 0

    @property
    def faces(self) -> dict[str, int]:
        """Full armor by the key of each face."""
        return {self.key: self.armor} | ({} if self.rear is None else {f"{self.key}_rear": self.rear})


@dataclass(frozen=True, eq=False)
class Layout:
    """A quad's front legs have the keys of a biped's arms. A vehicle's `body` has equipment and no points. A platoon
    is one location, `troopers`, with a point of structure for each, and each suit of a squad is one, from `t1` on."""

    form: Form
    locations: Mapping[str, Location]
    items: Mapping[str, Item] = field(default_factory=dict)
    tons: int = 0
    walk: int = 0
    jump: int = 0
    # From all heat sinks, those in the engine included.
    cooling: int = 0
    # Such as "fusion", "xl" or "ice"; "standard" or "heavy_duty"; and "tracked", "wheeled", "hover" or "wige".
    engine: str = "fusion"
    gyro: str = "standard"
    motive: str = ""
    small_cockpit: bool = False
    industrial: bool = False
    carrier: bool = False
    # A location roll of 2 is rolled again, as in every Chaos Campaign game.
    floating: bool = True
    # For suits whose armor is not known. Each hit then counts as 1: the first damages a suit, and the second kills.
    stepwise: bool = False
    # Sentences about what this design has that the sheet leaves to the players.
    cautions: tuple[str, ...] = ()

    @cached_property
    def kind(self) -> Kind:
        return _KINDS[self.form]

    @cached_property
    def slots(self) -> dict[str, Slot]:
        return {slot.key: slot for location in self.locations.values() for slot in location.slots}

    @cached_property
    def weapons(self) -> tuple[Item, ...]:
        return tuple(item for item in self.items.values() if item.weapon)

    @cached_property
    def bins(self) -> tuple[Item, ...]:
        return tuple(item for item in self.items.values() if item.is_bin)

    @cached_property
    def legs(self) -> tuple[str, ...]:
        return tuple(key for key, location in self.locations.items() if location.place == Place.LEG)

    @cached_property
    def systems(self) -> dict[System, tuple[Slot, ...]]:
        return {each: tuple(slot for slot in self.slots.values() if slot.system == each) for each in System}

    @cached_property
    def _flagged(self) -> dict[str, tuple[Item, ...]]:
        flags = {flag for item in self.items.values() for flag in item.flags}
        return {flag: tuple(item for item in self.items.values() if flag in item.flags) for flag in flags}

    def flagged(self, flag: str) -> tuple[Item, ...]:
        return self._flagged.get(flag, ())

    @property
    def nuclear(self) -> bool:
        return self.engine not in ("ice", "fuel_cell", "none")

    def location(self, key: str) -> Location:
        """One that can be hit."""
        if key not in self.locations or not self.locations[key].structure:
            raise Refusal("This sheet has no such location.", field="location")
        return self.locations[key]
