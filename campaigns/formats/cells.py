"""Names and numbers, as they stand in a cell."""

import re
import unicodedata
from decimal import Decimal

from campaigns.formats import limits

_BLANK = {"", "-", "–", "—", "?", "n/a", "#n/a", "na", "nan", "none", "null", "unknown"}
_UNIT = re.compile(r"^[$€£] ?| ?([$€£]|t|tons?|c-?bills?|bv)$")
_PLAIN = re.compile(r"\d{1,18}([.,]\d{0,20})?|[.,]\d{1,20}", re.ASCII)
_GROUPED = re.compile(r"([1-9]\d{0,2}([,. '’])\d{3}(?:\2\d{3}){0,5})(?:(?!\2)[.,](\d{1,20}))?", re.ASCII)
_POWER = re.compile(r"\d([.,]\d{1,20})?e[+-]?\d{1,2}", re.ASCII)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad"))
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


class BadRow(Exception):
    """The message says what is wrong with the row."""


def tidy(cell: str) -> str:
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell.translate(_INVISIBLE).translate(_STRAIGHT))
    return " ".join(cell.split())


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(letter if letter.isprintable() else "?" for letter in text)


def quoted(text: str) -> str:
    """Short enough for a message, and safe to print."""
    return f'"{printable(text[:40])}{"..." if len(text) > 40 else ""}"'


def number(text: str, what: str, *, decimal_mark: str = "") -> Decimal | None:
    """None if the cell is blank. "1.500" is fifteen hundred unless that is the `decimal_mark`."""
    plain = unicodedata.normalize("NFKC", text).lower()
    if plain in _BLANK:
        return None
    plain = _UNIT.sub("", plain).lstrip("'+")
    grouped = _GROUPED.fullmatch(plain)
    if grouped and not (grouped[2] == decimal_mark and _PLAIN.fullmatch(plain)):
        return Decimal(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    if _PLAIN.fullmatch(plain) or _POWER.fullmatch(plain):
        return Decimal(plain.replace(",", "."))
    raise BadRow(f"its {what}, {quoted(text)}, is not a number of 0 or more")


def whole(text: str, what: str, most: int, *, rounding: bool = False) -> int | None:
    value = number(text, what)
    if value is None:
        return None
    if value > most:
        raise BadRow(f"its {what}, {quoted(text)}, is more than {most:,}")
    if value != int(value) and not rounding:
        raise BadRow(f"its {what}, {quoted(text)}, is not a whole number")
    return int(value + Decimal("0.5"))


def check_name(chassis: str, model: str = "") -> None:
    name = f"{chassis} {model}".strip()
    if not any(letter.isalnum() for letter in chassis):
        raise BadRow("it has no name")
    if len(name) > limits.NAME:
        raise BadRow(f"its name, {quoted(name)}, is longer than {limits.NAME} characters")
    if not name.isprintable() or "\ufffd" in name:
        raise BadRow(f"its name, {quoted(name)}, holds a control code or a damaged character")
