"""What a build may be in a campaign's file."""

from typing import Any, Literal

import msgspec
from msgspec import UNSET, UnsetType

from campaigns.core.export.shapes import Id, Record, conforms
from rules.builds.build import Build, Word
from rules.builds.filed import from_filed
from rules.builds.storage import dump, load
from rules.units import Kind


class Gained(Record):
    name: str
    batch: Id | None


class _Stored(Record):
    def __post_init__(self) -> None:
        """It is empty, or it opens."""
        if stored := msgspec.to_builtins(self):
            load(stored)


_COLUMNS = {field.name: field.type for field in msgspec.structs.fields(Build)}
_COLUMNS |= {"v": Literal[2], "contents": dict[Word, str], "gained": Gained}
StoredBuild = msgspec.defstruct(
    "StoredBuild", [(name, shape | UnsetType, UNSET) for name, shape in _COLUMNS.items()], bases=(_Stored,)
)


class Engine(Record):
    type: str
    rating: int | None = None
    clan: bool = False


class Armor(Record):
    type: str
    points: dict[str, int]
    clan: bool = False


class HeatSinks(Record):
    count: int | None
    type: str


class FirstBuild(Record):
    """As the first release stored a design's."""

    config: str = ""
    unit_type: str = ""
    role: str = ""
    gyro: str = ""
    cockpit: str = ""
    structure: str = ""
    myomer: str = ""
    engine: Engine | UnsetType = UNSET
    armor: Armor | UnsetType = UNSET
    heat_sinks: HeatSinks | UnsetType = UNSET
    slots: dict[str, list[str]] | UnsetType = UNSET
    equipment: dict[str, list[str]] | UnsetType = UNSET
    weapons: tuple[tuple[str, str], ...] = ()
    quirks: tuple[str, ...] = ()
    structural_integrity: int | None = None


def is_design_build(value: dict[str, Any]) -> bool:
    """One of the first version must also fit the second, in which a unit would copy it."""
    if "v" not in value and conforms(value, FirstBuild):
        value = dump(from_filed(value, kind=Kind.VEHICLE, tons=0, walk=0, jump=0))
    return conforms(value, StoredBuild)
