"""The builds of the starter designs, from `starter_builds.txt`, which describes its own columns."""

from functools import cache
from importlib.resources import files
from typing import Any

from rules.builds.locations import REAR, in_order
from rules.builds.storage import VERSION

_LISTS = ("features", "quirks", "transporters")


def _value(name: str, text: str) -> Any:
    if name in _LISTS:
        return text.split(",")
    if not text:
        return True
    return int(text) if text.isdigit() else float(text) if name == "tons" else text.replace("+", " ")


def _stored(parts: str, *locations: str) -> dict[str, Any]:
    build = {name: _value(name, text) for name, _, text in (part.partition("=") for part in parts.split())}
    armor: dict[str | None, int] = {}
    contents: dict[str, str] = {}
    for cell in locations:
        heading, holds, text = cell.partition(":")
        key, _, points = heading.partition(" ")
        armor |= dict(zip((key, REAR.get(key)), map(int, points.split("/") if points else ()), strict=False))
        contents |= {key: text} if holds else {}
    return {"v": VERSION, **build, **({"armor": armor} if armor else {}), "contents": contents}


@cache
def starter_builds() -> dict[str, dict[str, Any]]:
    """As they are stored, by the design's name."""
    lines = (files(__package__) / "starter_builds.txt").read_text("utf-8").splitlines()
    rows = (line.split("|") for line in lines if line and not line.startswith("#"))
    return {name: _stored(*cells) for name, *cells in rows}


def row_of(name: str, stored: dict[str, Any]) -> str:
    """The line of the table for a build."""

    def part(key: str, value: Any) -> str:
        text = ",".join(value) if key in _LISTS else str(value)
        return key if value is True else f"{key}={text.replace(' ', '+')}"

    def location(key: str) -> str:
        points = "/".join(str(armor[face]) for face in (key, REAR.get(key)) if face in armor)
        return f"{key} {points}".strip() + (f":{contents[key]}" if key in contents else "")

    armor, contents = stored.get("armor", {}), stored["contents"]
    parts = " ".join(part(key, value) for key, value in stored.items() if key not in ("v", "armor", "contents"))
    keys = sorted({*armor, *contents} - set(REAR.values()), key=in_order)
    return "|".join([name, parts, *map(location, keys)])
