"""Frozen dataclasses to JSON and back, by their annotations. A field at its default is left out."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

T = TypeVar("T")


@cache
def _defaults(kind: type) -> dict[str, Any]:
    return {
        each.name: each.default if each.default_factory is MISSING else each.default_factory() for each in fields(kind)
    }


def dump(value: Any) -> Any:
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, int | str | NoneType):
        return value
    if isinstance(value, Fraction):
        return str(value)
    if isinstance(value, Mapping):
        # As pairs: PostgreSQL would reorder an object's keys.
        return [[dump(key), dump(item)] for key, item in value.items()]
    if isinstance(value, tuple):
        return [dump(item) for item in value]
    kind: type = type(value)
    held = ((name, getattr(value, name), default) for name, default in _defaults(kind).items())
    return {name: dump(item) for name, item, default in held if item != default}


@cache
def _hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)


@cache
def _reader(kind: Any) -> Callable[[Any], Any]:
    origin, parts = get_origin(kind), [_reader(part) for part in get_args(kind) if part not in (NoneType, ...)]
    if origin in (Union, UnionType):
        return lambda data: None if data is None else parts[0](data)
    if origin is tuple:
        return lambda data: tuple(map(parts[0], data))
    if origin is Mapping:
        return lambda data: {parts[0](key): parts[1](item) for key, item in data}
    if is_dataclass(kind) and isinstance(kind, type):
        return lambda data: kind(**{name: _reader(_hints(kind)[name])(item) for name, item in data.items()})
    reader: Callable[[Any], Any] = kind
    return reader


def load(kind: type[T], data: Any) -> T:
    value: T = _reader(kind)(data)  # type: ignore[arg-type]
    return value
