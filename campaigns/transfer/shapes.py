"""A small notation for what a JSON value may be, since pages trust what they find in the database.

A type stands for its values, and an enum, a range or a set for its members. A pattern must match a whole text.
`[shape]` is a list of any length, a tuple is a list of that many, and a dict is an object with those keys, of which
any that ends in "?" may be missing. A function says yes or no.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from fractions import Fraction
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

Shape = Any
Check = Callable[[Any], bool]

ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
# With no exponent, which could ask for a number of a billion digits.
FRACTION = re.compile(r"-?[0-9]{1,60}(\.[0-9]{1,60}|/[1-9][0-9]{0,60})?")
SMALL = range(1000)


def anything(value: Any) -> bool:
    return True


def _record(shape: dict[str, Shape]) -> Check:
    parts = {name.removesuffix("?"): check_of(part) for name, part in shape.items()}
    needed = {name for name in shape if not name.endswith("?")}
    return lambda value: (
        type(value) is dict
        and needed <= value.keys() <= parts.keys()
        and all(parts[name](item) for name, item in value.items())
    )


def _sequence(shape: tuple[Shape, ...]) -> Check:
    parts = [check_of(part) for part in shape]
    return lambda value: (
        type(value) is list
        and len(value) == len(parts)
        and all(part(item) for part, item in zip(parts, value, strict=True))
    )


def check_of(shape: Shape) -> Check:
    if shape is None:
        return lambda value: value is None
    if isinstance(shape, type) and issubclass(shape, Enum):
        shape = {member.value for member in shape}
    if isinstance(shape, type):
        return lambda value: type(value) is shape
    if isinstance(shape, range):
        return lambda value: type(value) is int and value in shape
    if isinstance(shape, set | frozenset):
        return lambda value: type(value) in (str, int) and value in shape
    if isinstance(shape, re.Pattern):
        return lambda value: type(value) is str and bool(shape.fullmatch(value))
    if isinstance(shape, list):
        each = check_of(shape[0])
        return lambda value: type(value) is list and all(map(each, value))
    if isinstance(shape, tuple):
        return _sequence(shape)
    check: Check = _record(shape) if isinstance(shape, dict) else shape
    return check


def either(*shapes: Shape) -> Check:
    checks = [check_of(shape) for shape in shapes]
    return lambda value: any(check(value) for check in checks)


def mapping(keys: Shape, values: Shape) -> Check:
    key, item = check_of(keys), check_of(values)
    return lambda value: type(value) is dict and all(map(key, value)) and all(map(item, value.values()))


def or_blank(names: Any) -> set[str]:
    return {"", *names}


def coded(kind: Any, /, **instead: Shape) -> Shape:
    """Of a dataclass as `rules.strategic.codec` writes it. `instead` replaces the shape of a field."""
    origin, parts = get_origin(kind), [part for part in get_args(kind) if part not in (NoneType, ...)]
    if origin in (Union, UnionType):
        return either(None, coded(parts[0]))
    if origin is tuple:
        return [coded(parts[0])]
    if origin is Mapping:
        return [(coded(parts[0]), coded(parts[1]))]
    if is_dataclass(kind):
        hints = get_type_hints(kind)
        return {
            each.name + "?" * (each.default is not MISSING or each.default_factory is not MISSING): (
                instead[each.name] if each.name in instead else coded(hints[each.name])
            )
            for each in fields(kind)
        }
    return FRACTION if kind is Fraction else kind
