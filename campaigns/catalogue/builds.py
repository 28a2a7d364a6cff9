"""A design's build, and the BV and cost that follow from it, for its page."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.catalogue.models import Design
from rules.builds.appraisal import Appraisal, appraise, covered
from rules.builds.build import Build
from rules.builds.construction import engine_rating
from rules.names import listed, name_of, upper_first
from rules.units import Kind

_SPELLED = {"xl": "XL", "xxl": "XXL", "ice": "ICE", "lam": "Land-Air 'Mech", "quadvee": "QuadVee", "vtol": "VTOL"}
_SPELLED |= {"wige": "WiGE"}
_WITH_ENGINES = (Kind.MECH, Kind.VEHICLE, Kind.FIGHTER)


def _word(key: str) -> str:
    return _SPELLED.get(key) or name_of(key).replace("Ferro ", "Ferro-")


def _counted(items: Iterable[str]) -> str:
    return ", ".join(f"{total} × {item}" if total > 1 else item for item, total in Counter(items).items())


def _held_in(build: Build, location: str) -> str:
    """Heat sinks and jump jets are left to the figures."""
    mounts = (each for each in build.mounts if each.location == location)
    shown = [each for each in mounts if each.item.flags.isdisjoint(("heat-sink", "jump-jet"))]
    unknown = [line.unknown for line in build.lines[location] if line.unknown]
    # In a 'Mech, we cannot tell how many slots an unknown item fills.
    names = [each.name for each in sorted(shown, key=lambda each: not each.item.is_weapon)]
    return _counted([*names, *(dict.fromkeys(unknown) if build.is_mech else unknown)])


def described(build: Build | None) -> list[tuple[str, str]]:
    """A label and a text for each part that the build gives."""
    if build is None:
        return []
    fitted = {"Structure": build.structure_type, "Gyro": build.gyro, "Cockpit": build.cockpit}
    engine = f"{engine_rating(build) or ''} {_word(build.engine)}".strip()
    points = sum(build.armor.values())
    each = " a suit" if build.kind == Kind.BATTLE_ARMOR else ""
    parts = [
        ("Layout", _word(build.config)),
        ("Role", build.role),
        ("Engine", engine if build.kind in _WITH_ENGINES else ""),
        *((label, _word(sort)) for label, sort in fitted.items() if sort != "standard"),
        ("Armor", f"{points:,} points{each}, {_word(build.armor_type)}" if points else ""),
        ("Heat sinks", f"{build.heat_sinks} {build.sink_type}" if build.heat_sinks else ""),
        *((upper_first(build.location_name(location)), _held_in(build, location)) for location in build.lines),
    ]
    return [(label, text) for label, text in parts if text]


@dataclass(frozen=True)
class Reckoning:
    appraisal: Appraisal
    # Why the design's own figures are not these, if they are not.
    difference: str


def reckoning_of(design: Design) -> Reckoning | None:
    """None for a design whose BV and cost we never work out."""
    if not (build := design.built) or not covered(build):
        return None
    found = appraise(build)
    pairs = (("BV", design.bv, found.bv), ("cost", design.cost, found.cost))
    # The lists' costs are out by a C-bill here and there.
    differing = [
        f"{name} of {given:,}"
        for name, given, ours in pairs
        if given and ours and abs(given - ours.whole) > (name == "cost")
    ]
    if found.bv and not (design.bv and design.cost):
        return Reckoning(found, "Import its file again for Warchest to use these.")
    return Reckoning(found, f"Warchest uses the published {listed(differing)}." if differing else "")
