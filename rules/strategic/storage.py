"""A game and its parts as JSON. The dataclasses' annotations are the shape, and msgspec holds the data to it.

A field at its default is left out, and a mapping is a list of pairs, since PostgreSQL reorders an object's keys."""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")
MAPPINGS = frozenset({"lists", "pieces", "last_orders", "objectives", "posts", "results"})


@cache
def _defaults(kind: type) -> dict[str, Any]:
    return {f.name: f.default if f.default_factory is MISSING else f.default_factory() for f in fields(kind)}


def dump(value: Any) -> Any:
    kind: type = type(value)
    if is_dataclass(kind):
        held = ((name, getattr(value, name), default) for name, default in _defaults(kind).items())
        return {name: dump(item) for name, item, default in held if item != default}
    if isinstance(value, Mapping | tuple):
        return [dump(item) for item in (value.items() if isinstance(value, Mapping) else value)]
    return msgspec.to_builtins(value, enc_hook=str)


def _unpaired(data: dict[str, Any]) -> dict[str, Any]:
    """Of a game, a turn or a fight. A fight's `pieces` are plain keys."""
    paired = {"offers"} if "clash" in data else MAPPINGS
    whole = data | {name: dict(data[name]) for name in paired & data.keys()}
    whole |= {name: _unpaired(data[name]) for name in ("turn", "ended") if data.get(name)}
    if isinstance(data.get("fights"), list):
        whole["fights"] = [_unpaired(fight) for fight in data["fights"]]
    return whole


def load(kind: type[T], data: Any) -> T:
    plain = _unpaired(data) if isinstance(data, dict) else data
    return msgspec.convert(plain, kind, strict=False, dec_hook=lambda custom, text: custom(text))
