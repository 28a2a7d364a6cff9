"""From a file's value to a column's. Everything that a database or a page would choke on is refused here."""

import re
from base64 import b64decode
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Any
from uuid import UUID, uuid4, uuid5

from django.db import models

from campaigns.core.export.shapes import ID_PATTERN
from campaigns.core.operation import LARGEST_BALANCE

ID = re.compile(ID_PATTERN)
DEEPEST = 20
LONGEST_TEXT = 1_000_000
LONGEST_FILE = 10_000_000
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_DECIMAL = re.compile(r"-?([0-9]{1,20})(?:\.([0-9]{1,20}))?")
_RANGES = {
    "PositiveSmallIntegerField": range(2**15),
    "PositiveIntegerField": range(2**31),
    "IntegerField": range(-(2**31), 2**31),
    "BigIntegerField": range(-LARGEST_BALANCE, LARGEST_BALANCE + 1),
}


class Unfit(Exception):
    """Completes a sentence that starts with the column's name."""


class Ids:
    """Gives every id a new one, so that a file can be imported twice and can name no row that is already here."""

    def __init__(self) -> None:
        self._salt = uuid4()
        self._new: dict[str, UUID] = {}

    def new(self, old: Any) -> UUID:
        if type(old) is not str or not (old in self._new or ID.fullmatch(old)):
            raise Unfit("is not an id")
        if old not in self._new:
            self._new[old] = uuid5(self._salt, old)
        return self._new[old]

    def within(self, text: str) -> str:
        """Inside a longer text, only the file's own ids change: another may be part of a link to elsewhere."""
        if len(text) == 36 and ID.fullmatch(text):
            return str(self.new(text))
        return text if len(text) < 36 else ID.sub(lambda found: str(self._new.get(found[0], found[0])), text)


def text(value: Any, longest: int = LONGEST_TEXT) -> str:
    if type(value) is not str:
        raise Unfit("is not text")
    if len(value) > longest:
        raise Unfit(f"is longer than {longest:,} characters")
    if _UNSTORABLE.search(value):
        raise Unfit("holds a character that cannot be stored")
    return value


def moment(value: Any) -> datetime:
    try:
        read = datetime.fromisoformat(text(value, 40))
    except ValueError:
        raise Unfit("is not a time") from None
    if read.tzinfo is None or not 1970 < read.year < 9000:
        raise Unfit("is not a time of ours with its zone")
    return read.astimezone(UTC)


def _day(value: Any) -> date:
    try:
        return date.fromisoformat(text(value, 10))
    except ValueError:
        raise Unfit("is not a date") from None


def _bytes(value: Any) -> bytes:
    try:
        return b64decode(text(value, LONGEST_FILE), validate=True)
    except ValueError:
        raise Unfit("is not base64") from None


def _json(value: Any, ids: Ids, depth: int = 0) -> Any:
    if depth > DEEPEST:
        raise Unfit("is nested too deeply")
    if type(value) is str:
        return ids.within(text(value))
    if type(value) is list:
        return [_json(item, ids, depth + 1) for item in value]
    if type(value) is dict:
        return {ids.within(text(name)): _json(item, ids, depth + 1) for name, item in value.items()}
    if type(value) is float or (type(value) is int and abs(value) > 2**53):
        raise Unfit("holds a number that is not whole, or too large")
    return value


def _decimal(column: models.DecimalField, value: Any) -> Decimal:
    parts = _DECIMAL.fullmatch(text(value))
    places = column.decimal_places
    if not parts or value[0] == "-" or len(parts[1]) > column.max_digits - places or len(parts[2] or "") > places:
        raise Unfit("is not a decimal of the right size")
    return Decimal(value)


def read(column: models.Field, value: Any, ids: Ids) -> Any:
    if value is None:
        if not column.null:
            raise Unfit("is empty")
        return None
    if column.is_relation or isinstance(column, models.UUIDField):
        return ids.new(value)
    if isinstance(column, models.JSONField):
        return _json(value, ids)
    if isinstance(column, models.DateTimeField):
        return moment(value)
    if isinstance(column, models.DateField):
        return _day(value)
    if isinstance(column, models.BinaryField):
        return _bytes(value)
    if isinstance(column, models.DecimalField):
        return _decimal(column, value)
    if isinstance(column, models.BooleanField):
        if type(value) is not bool:
            raise Unfit("is neither true nor false")
        return value
    if isinstance(column, models.IntegerField):
        allowed = _RANGES[column.get_internal_type()]
        if type(value) is not int or value not in allowed:
            raise Unfit(f"is not a whole number from {allowed[0]:,} to {allowed[-1]:,}")
        return value
    words = ids.within(text(value, column.max_length or LONGEST_TEXT))
    if column.choices and words not in dict(column.flatchoices) and (words or not column.blank):
        raise Unfit("is none of its choices")
    return words
