"""msgspec types for what a campaign's file may hold. Pages trust the database, so an import checks every value."""

from collections.abc import Iterable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from fractions import Fraction
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Meta

from rules import house
from rules.refusal import Refusal
from rules.working import Mark

ID_PATTERN = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"

Id = Annotated[str, Meta(pattern=rf"\A{ID_PATTERN}\Z")]
# With no exponent, which could ask for a number of a billion digits.
Number = Annotated[str, Meta(pattern=r"\A-?[0-9]{1,200}(\.[0-9]{1,200}|/[1-9][0-9]{0,200})?\Z")]
Small = Annotated[int, Meta(ge=0, lt=1000)]
Name = Annotated[str, Meta(pattern=r"\A[^\S\r\n]*\S[^\r\n]*\Z")]
HouseRules = dict[str, Number]


class Record(msgspec.Struct, forbid_unknown_fields=True):
    """A JSON object with no other keys than its fields. One with a default may be missing."""


class Working(Record):
    title: str
    unit: str
    steps: list[tuple[str, Number | None, Mark | None]]


def one_of(values: Iterable[str], *, blank: bool = False) -> Any:
    """Takes an enum too."""
    return Literal[(*map(str, values), *[""] * blank)]


def between(least: int, most: int) -> Any:
    return Annotated[int, Meta(ge=least, le=most)]


def record_of(kind: Any, /, **instead: Any) -> Any:
    """The stored form of a dataclass: fractions as text, and mappings as pairs. `instead` replaces a field's type."""
    origin, parts = get_origin(kind), [part for part in get_args(kind) if part not in (NoneType, ...)]
    if origin in (Union, UnionType):
        return record_of(parts[0]) | None
    if origin is tuple:
        return list[record_of(parts[0])]  # type: ignore[misc]
    if origin is Mapping:
        return list[tuple[record_of(parts[0]), record_of(parts[1])]]  # type: ignore[misc]
    if not (is_dataclass(kind) and isinstance(kind, type)):
        # A whole number may stand where a fraction is declared, and is then stored as one.
        return Number | int if kind is Fraction else kind
    hints, declared = get_type_hints(kind), []
    for each in fields(kind):
        shape = instead[each.name] if each.name in instead else record_of(hints[each.name])
        required = each.default is MISSING and each.default_factory is MISSING
        declared.append((each.name, shape, msgspec.NODEFAULT if required else msgspec.UNSET))
    return msgspec.defstruct(kind.__name__, declared, bases=(Record,), kw_only=True)


def conforms(value: Any, shape: Any) -> bool:
    try:
        msgspec.convert(value, shape)
    except msgspec.ValidationError:
        return False
    return True


def playable(house_rules: Mapping[str, str]) -> bool:
    """Whether a GM could have set these."""
    try:
        house.checked(house_rules)
    except Refusal:
        return False
    return True
