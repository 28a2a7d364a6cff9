"""Reads MegaMek's .mtf files, each of which is one 'Mech."""

import re
import sys
from decimal import Decimal
from typing import Any

from campaigns.formats import keywords, limits
from campaigns.formats.cells import BadRow, check_name, quoted, tidy
from campaigns.formats.design_files import Values, armor_points, one_design, slug, sort_of
from campaigns.formats.listed import Listed, UnitList
from campaigns.formats.sheet import label
from campaigns.formats.text import skipped, statements
from rules.units import Kind, TechBase

MTF = "mtf"
# A quad's front legs stand where arms would, as they do in a .mul file.
LOCATIONS = {
    "head": "HD",
    "centertorso": "CT",
    "righttorso": "RT",
    "lefttorso": "LT",
    **dict.fromkeys(["rightarm", "frontrightleg"], "RA"),
    **dict.fromkeys(["leftarm", "frontleftleg"], "LA"),
    **dict.fromkeys(["rightleg", "rearrightleg"], "RL"),
    **dict.fromkeys(["leftleg", "rearleftleg"], "LL"),
    "centerleg": "CL",
}
_ARMOR = {
    **{place: place for place in LOCATIONS.values()},
    **{"FRL": "RA", "FLL": "LA", "RRL": "RL", "RLL": "LL", "RTC": "CTR", "RTR": "RTR", "RTL": "LTR"},
}
_ENGINES = {
    **{name: name for name in ("xxl", "xl", "light", "compact", "fission", "none")},
    **{"ice": "ice", "i_c_e": "ice", "fuel_cell": "fuel_cell"},
}
_CONFIGS = ("quadvee", "quad", "tripod", "lam", "biped")
_KEY = re.compile(r"\s*(chassis|version|config|mass|techbase|engine|walk mp)\s*:", re.IGNORECASE)
_MOST_SLOTS = 12
_LONGEST_LINE = 400
_MOST_WEAPONS = 200


def is_mtf(lines: list[str]) -> bool:
    return len({found[1].lower() for line in lines[:400] if (found := _KEY.match(line))}) >= 3


def mtf_in(lines: list[str]) -> UnitList:
    return one_design(MTF, lines, lambda warnings: _design(_Parsed(lines, warnings), warnings))


class _Parsed:
    def __init__(self, lines: list[str], warnings: list[str]) -> None:
        self.values = Values()
        self.slots: dict[str, list[str]] = {}
        self.weapons: list[list[str]] = []
        self.quirks: list[str] = []
        # The old header's chassis and model stand alone, between the version and the first figure.
        self.bare: list[str] = []
        section = ""
        for line, raw in statements(lines):
            text = tidy(raw[:_LONGEST_LINE])
            if ":" not in text and section in self.slots:
                self._add_slot(section, text)
                continue
            before, colon, value = text.partition(":")
            key, value = label(before), value.strip()
            if colon and key in LOCATIONS and not value:
                section = LOCATIONS[key]
                self.slots[section] = []
            elif section in self.slots and value.lower().startswith("size:"):
                self._add_slot(section, text)
            elif section == "weapons" and (mounted := _weapons(text)):
                self.weapons += mounted[: _MOST_WEAPONS - len(self.weapons)]
            elif colon:
                section = section if key == "generator" else key
                self.values.add(key, line, value)
                if key == "quirk":
                    self.quirks.append(sys.intern(value[: limits.NAME]))
            elif section == "version":
                self.bare.append(text)
            elif section == "weapons":
                warnings.append(skipped(line, f"{quoted(text)} is not a weapon and its location"))

    def _add_slot(self, place: str, text: str) -> None:
        if len(self.slots[place]) < _MOST_SLOTS:
            self.slots[place].append("" if text.lower().strip("-–— ") == "empty" else sys.intern(text[: limits.NAME]))


def _weapons(text: str) -> list[list[str]]:
    """Such as "2 ISMediumLaser, Left Arm (R), Ammo:8"."""
    name, _, rest = text[: limits.NAME].partition(",")
    where = rest.partition(",")[0]
    place = LOCATIONS.get(label(where.replace("(R)", "")))
    if not place or ":" in name:
        return []
    several = re.fullmatch(r"([0-9]{1,2}) (.+)", name)
    total, name = (int(several[1]), several[2]) if several else (1, name)
    return [[sys.intern(name.strip() + (" (R)" if "(R)" in where else "")), place] for _ in range(total)]


def _design(file: _Parsed, warnings: list[str]) -> Listed:
    values = file.values
    chassis, model = values.text("chassis"), values.text("model")
    if not chassis:
        chassis, model, *_ = [*file.bare, "", ""]
    if (second := values.text("clanname")) and second not in chassis:
        chassis = f"{chassis} ({second})"
    check_name(chassis, model)
    tons = values.tons("mass", limits.TONS_OF[Kind.MECH])
    if not tons:
        raise BadRow("it has no line for its mass")
    base = values.read("techbase", "tech base", keywords.base_of)
    build = _build(file, clan=base == TechBase.CLAN)
    if len(build["slots"]) < 8 or len(build["armor"]["points"]) < 8 or min(map(len, file.slots.values())) < 6:
        warnings.append("Some of its armor or slot lists are missing, so its build was left out. Is it cut short?")
        build = {}
    return Listed(
        chassis=chassis,
        model=model,
        kind=Kind.MECH,
        tons=Decimal(tons),
        tech_base=base or TechBase.INNER_SPHERE,
        base_guessed=base is None,
        rules_level=values.read("ruleslevel", "rules level", keywords.level_of),
        unofficial=keywords.is_unofficial(values.text("ruleslevel")),
        omni="omni" in label(values.text("config")),
        year=values.whole("era", "year", limits.YEAR) or None,
        bv=values.whole("bv", "BV", limits.BV) or None,
        walk=values.whole("walkmp", "walking MP", limits.MOVEMENT),
        jump=values.whole("jumpmp", "jumping MP", limits.MOVEMENT),
        build=build,
    )


def _counted(text: str, what: str) -> int:
    """The number that the text begins with."""
    if found := re.match(r"[0-9]{1,4}\b", text):
        return int(found[0])
    raise BadRow(f"its {what}, {quoted(text)}, does not begin with a number")


def _points(text: str) -> int:
    """Patchwork armor has its type before the last colon."""
    return armor_points(text.rpartition(":")[2].strip(), 999)


def _is_clan(armor: str, *, chassis: bool) -> bool:
    """Armor that names no one tech base has the chassis's."""
    words = set(slug(armor).split("_"))
    clan, inner_sphere = "clan" in words, not words.isdisjoint(("is", "inner"))
    return chassis if clan == inner_sphere else clan


def _build(file: _Parsed, *, clan: bool) -> dict[str, Any]:
    values = file.values
    engine, sinks = (slug(values.text(key)) for key in ("engine", "heatsinks"))
    armored = [(place, key) for name, place in _ARMOR.items() if values.text(key := f"{name.lower()}armor")]
    config = next((name for name in _CONFIGS if name in label(values.text("config"))), "biped")
    arms = () if config in ("quad", "quadvee") else ("RA", "LA")
    types = {place: values.text(key).rpartition(":")[0] for place, key in armored}
    patchwork = {place: sort_of(text, "armor") for place, text in types.items() if text and place in file.slots}
    features = {
        "full_head_ejection": "full" in values.text("ejection").lower(),
        "heat_sink_kit": bool(values.text("heatsinkkit")),
        "advanced_fire_control": bool(re.search(r"\bafc\b|adv", values.text("cockpit").lower())),
    }
    return {
        "config": config,
        "engine": {
            "rating": values.read("engine", "engine", lambda text: _counted(text, "engine")),
            "type": next((sort for word, sort in _ENGINES.items() if f"_{word}_" in f"_{engine}_"), "fusion"),
            "clan": "clan" in engine,
        },
        **{part: sort_of(values.text(part), part) for part in ("gyro", "cockpit", "structure", "myomer")},
        "armor": {
            "type": sort_of(values.text("armor"), "armor"),
            "clan": _is_clan(values.text("armor"), chassis=clan),
            "points": {place: values.read(key, "armor", _points) for place, key in armored},
            **({"patchwork": patchwork} if patchwork else {}),
        },
        "heat_sinks": {
            "count": values.read("heatsinks", "heat sinks", lambda text: _counted(text, "heat sinks")),
            "type": next((sort for sort in ("double", "compact", "laser") if sort in sinks), "single"),
        },
        "slots": {
            place: slots[: 12 if place in ("CT", "RT", "LT", *arms) else 6] for place, slots in file.slots.items()
        },
        "weapons": file.weapons,
        "role": values.text("role")[: limits.NAME],
        "quirks": file.quirks[:50],
        **({"features": [name for name, there in features.items() if there]} if any(features.values()) else {}),
    }
