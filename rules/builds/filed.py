"""Version 1 of a build: the parts as a file spells them. docs/develop/builds.md gives the shape."""

from collections.abc import Mapping
from typing import Any

from rules.builds.build import Build
from rules.builds.slots import read_line
from rules.builds.storage import load, padded
from rules.units import Kind

_LOCATIONS = {"rear_turret": "turret", "front_turret": "turret_2"}
_PLAIN_TYPES = ("tank", "vtol")


def _spelled(text: str, clan: bool) -> str:
    """A superheavy's slot may hold two items."""
    return text if "|" in text else read_line(text, clan).text


def from_filed(
    filed: Mapping[str, Any],
    *,
    kind: str,
    tons: float,
    walk: int | None,
    jump: int | None,
    troopers: int = 0,
    clan: bool = False,
    omni: bool = False,
) -> Build:
    """The other arguments are the design's figures, which this shape leaves out."""
    engine, armor, sinks = (filed.get(part) or {} for part in ("engine", "armor", "heat_sinks"))
    config = filed.get("config", "biped" if kind == Kind.MECH else "")
    contents = {
        _LOCATIONS.get(key, key): tuple(_spelled(text, clan) for text in lines)
        for key, lines in (filed.get("slots") or filed.get("equipment") or {}).items()
    }
    if kind == Kind.MECH:
        contents = {key: padded(key, lines, config) for key, lines in contents.items()}
    else:
        contents = {key: tuple(filter(None, lines)) for key, lines in contents.items()}
    unit_type = filed.get("unit_type", "")
    return Build(
        kind=Kind(kind),
        config=config,
        tons=tons,
        walk=walk or 0,
        jump=jump or 0,
        troopers=troopers,
        clan=clan,
        omni=omni,
        engine=engine.get("type", "fusion"),
        engine_rating=engine.get("rating") or 0,
        clan_engine=engine.get("clan", False),
        structure_type=filed.get("structure", "standard"),
        gyro=filed.get("gyro", "standard"),
        cockpit=filed.get("cockpit", "standard"),
        myomer=filed.get("myomer", "standard"),
        armor_type=armor.get("type", "standard"),
        clan_armor=armor.get("clan", clan),
        armor=dict(armor.get("points", {})),
        patchwork=dict(armor.get("patchwork", {})),
        heat_sinks=sinks.get("count") or 0,
        sink_type=sinks.get("type", "single"),
        contents=contents,
        unit_type="" if unit_type in _PLAIN_TYPES else unit_type,
        structural_integrity=filed.get("structural_integrity") or 0,
        transporters=tuple(filed.get("transporters", ())),
        features=tuple(filed.get("features", ())),
        quirks=tuple(filed.get("quirks", ())),
        role=filed.get("role", ""),
    )


def open_build(stored: Mapping[str, Any], **figures: Any) -> Build | None:
    """Of either version. `figures` are as for `from_filed`."""
    if not stored:
        return None
    return load(stored) if "v" in stored else from_filed(stored, **figures)


def as_filed(build: Build) -> dict[str, Any]:
    """For what still takes the first shape, such as a `.mul` file's blueprint."""
    filed: dict[str, Any] = {
        "config": build.config,
        "engine": {"rating": build.engine_rating, "type": build.engine, "clan": build.clan_engine},
        "gyro": build.gyro,
        "armor": {"type": build.armor_type, "clan": build.clan_armor, "points": dict(build.armor)},
        "heat_sinks": {"count": build.heat_sinks, "type": build.sink_type},
        "slots" if build.is_mech else "equipment": {key: list(lines) for key, lines in build.contents.items()},
    }
    if build.is_mech:
        filed["weapons"] = [[mount.item.id, mount.location] for mount in build.weapons]
    return filed | ({"structural_integrity": build.structural_integrity} if build.structural_integrity else {})
