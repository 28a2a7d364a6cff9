"""A design's build, in words."""

from collections import Counter
from typing import Any

from rules.names import name_of

_SPELLED = {"xl": "XL", "xxl": "XXL", "ice": "ICE", "lam": "Land-Air 'Mech", "quadvee": "QuadVee", "vtol": "VTOL"}
_PLACES = {
    **{"HD": "head", "CT": "center torso", "RT": "right torso", "LT": "left torso", "RA": "right arm"},
    **{"LA": "left arm", "RL": "right leg", "LL": "left leg", "CL": "center leg"},
}
_QUAD_LEGS = {"RA": "front right leg", "LA": "front left leg", "RL": "rear right leg", "LL": "rear left leg"}


def _word(key: str) -> str:
    return _SPELLED.get(key) or name_of(key)


def _counted(items: list[str]) -> str:
    return ", ".join(f"{total} × {item}" if total > 1 else item for item, total in Counter(items).items())


def described(build: dict[str, Any]) -> list[tuple[str, str]]:
    """A label and a text for each part that the build gives."""
    engine, armor, sinks = (build.get(part, {}) for part in ("engine", "armor", "heat_sinks"))
    points = sum(armor.get("points", {}).values())
    unusual = [part for part in ("structure", "gyro", "cockpit", "myomer") if build.get(part, "standard") != "standard"]
    places = _PLACES | (_QUAD_LEGS if build.get("config") in ("quad", "quadvee") else {})
    weapons = {place: [name for name, at in build.get("weapons", ()) if at == place] for place in places}
    parts = [
        ("Layout", _word(build.get("config", ""))),
        ("Role", build.get("role", "")),
        ("Engine", f"{engine.get('rating', '')} {_word(engine.get('type', ''))}".strip()),
        *((part.capitalize(), _word(build[part])) for part in unusual),
        ("Armor", f"{points:,} points, {_word(armor['type'])}" if armor else ""),
        ("Heat sinks", f"{sinks['count']} {sinks['type']}" if sinks else ""),
        *((places[place].capitalize(), _counted(names)) for place, names in weapons.items()),
        *(
            (name_of(place), _counted([item.partition(":")[0] for item in items]))
            for place, items in sorted(build.get("equipment", {}).items())
        ),
    ]
    return [(label, text) for label, text in parts if text]
