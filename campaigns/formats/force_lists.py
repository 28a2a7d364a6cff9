"""What a reader takes from a list of one group's units and crews."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import Any

from rules.sheets.layout import Layout
from rules.sheets.state import Marks
from rules.units import Damage, Kind, RulesLevel, TechBase

MOST_UNITS = 1000
TOO_MANY = f"It lists more than the limit of {MOST_UNITS:,} units. Split it into parts."
WORST_SKILL = 8
EQUIPMENT_SORTS = {"experimental": "Experimental item", "field_gun": "field gun", "infantry": "infantry equipment"}

_PUBLIC = (
    *("kind", "tons", "troopers", "tech_base", "rules_level", "year", "bv", "cost", "walk", "jump", "nickname"),
    *("pilot", "gunnery", "piloting", "wounds", "abilities", "edge", "xp", "damage", "casualties", "kills", "section"),
    *("callsign", "commander", "battles", "specializations", "crew_size", "crew_notes", "rank", "lance", "leads"),
    *("unit_kills", "downtime", "damaged_suits", "damaged_items", "ammo", "quirk", "notes", "equipment"),
)


class Section(StrEnum):
    """The parts of an after-battle record, which is written from one player's side."""

    SURVIVORS = "survivors"
    ALLIES = "allies"
    SALVAGE = "salvage"
    RETREATED = "retreated"
    DEVASTATED = "devastated"


@dataclass(frozen=True)
class Equipment:
    """Bought apart from a unit. `sort` is a key of `EQUIPMENT_SORTS`."""

    name: str
    sort: str
    count: int = 1

    def __str__(self) -> str:
        return f"{self.count} × {self.name} ({EQUIPMENT_SORTS[self.sort]})"


@dataclass(frozen=True)
class Slot:
    """`index` counts from 1, and is None for equipment that takes no slot."""

    index: int | None
    name: str
    hit: bool
    lost: bool
    shots: int | None
    capacity: Decimal | None = None


@dataclass
class Location:
    """Points are those that remain. None is a figure that the file does not give, and so an intact one."""

    armor: int | None = None
    rear: int | None = None
    structure: int | None = None
    gone: bool = False
    slots: list[Slot] = field(default_factory=list)
    stabilizer_hit: bool = False


@dataclass
class State:
    """How a `.mul` says that a unit differs from its intact design."""

    movement: str = ""
    locations: dict[int, Location] = field(default_factory=dict)
    # Hits outside any slot, by component.
    criticals: dict[str, int] = field(default_factory=dict)
    motive_damage: int = 0
    integrity: int | None = None
    # Locations that the file tells apart by name and not by number.
    named: dict[str, Location] = field(default_factory=dict)
    emplacement: bool = False
    # Part of it could not be read, so the unit may be worse off than the rest says.
    incomplete: bool = False
    motive_penalty: int = 0


@dataclass
class Machine:
    """One unit with its crew. None is a figure that the file does not give. A spare crew's has no `name`."""

    name: str
    line: int
    id: str = ""
    nickname: str = ""
    kind: Kind | None = None
    tons: Decimal | None = None
    troopers: int | None = None
    tech_base: TechBase | None = None
    rules_level: RulesLevel | None = None
    year: int | None = None
    bv: int | None = None
    cost: int | None = None
    walk: int | None = None
    jump: int | None = None

    crewed: bool = True
    pilot: str = ""
    pilot_id: str = ""
    gunnery: int | None = None
    piloting: int | None = None
    # The file gives skills that cannot be read.
    skills_lost: bool = False
    wounds: int | None = None
    # By their names in our rules, whether or not those have them.
    abilities: tuple[str, ...] | None = None
    edge: int | None = None
    xp: Decimal | None = None
    kills: int | None = None

    # As the file states it. A `.mul` from MegaMek has a `state` to be judged instead.
    damage: Damage | None = None
    casualties: int | None = None
    state: State | None = None
    section: Section | None = None
    # The id of the unit that picked up its ejected pilot.
    picked_up_by: str = ""
    pilot_section: Section | None = None
    # The record's kills name this design, and so one unit of that name was an enemy.
    named_as_kill: bool = False
    # The id of the unit that destroyed it, where the record leaves no doubt.
    killer: str = ""

    # The file gives damage that cannot be read.
    damage_lost: bool = False
    # The file says when Edge may be used, but not how much is left: either none, or it was played without.
    edge_unsure: bool = False
    callsign: str = ""
    commander: bool = False
    battles: int | None = None
    specializations: tuple[str, ...] | None = None
    # The most tons of ship, or ProtoMechs, that the crew was hired for.
    crew_size: int | None = None
    crew_notes: str = ""
    unit_kills: int | None = None
    downtime: int | None = None
    damaged_suits: int | None = None
    damaged_items: int | None = None
    # Tons spent, by rules level. An empty key stands for a level that the file does not give.
    ammo: dict[str, Decimal] | None = None
    quirk: str = ""
    notes: str = ""
    equipment: tuple[Equipment, ...] = ()
    rank: str = ""
    # The name of its lance, Star or Level II, and whether its crew leads that.
    lance: str = ""
    leads: bool = False
    # The lance that a row above it names, which counts if its own row gives none.
    heading: str = ""
    # The formations that it stands in, outermost first, where the file has a chain of command.
    chain: tuple[str, ...] = ()
    # Its record sheet, where its design has one.
    layout: Layout | None = None
    marks: Marks | None = None

    def to_json(self) -> dict[str, Any]:
        values = {"name": self.name, **{name: getattr(self, name) for name in _PUBLIC}}
        given = {name: value for name, value in values.items() if value not in (None, "", (), {})}
        return {name: _plain(value) for name, value in given.items() if value is not False}


def _plain(value: Any) -> Any:
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    if isinstance(value, dict):
        return {key or "unstated": _plain(each) for key, each in value.items()}
    if isinstance(value, Equipment):
        return vars(value)
    return list(map(_plain, value)) if isinstance(value, tuple) else value


@dataclass
class ForceList:
    format: str
    units: list[Machine] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    spare_crews: list[Machine] = field(default_factory=list)
    stores: list[Equipment] = field(default_factory=list)
    ignored_columns: list[str] = field(default_factory=list)
    # Only a whole campaign's file gives these.
    name: str = ""
    date: str = ""
    cbills: int | None = None

    @property
    def after_battle(self) -> bool:
        return any(unit.section for unit in self.units)
