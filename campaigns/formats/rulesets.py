"""A campaign's house rules as a TOML file."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

import tomlkit

from campaigns.formats.listed import Unreadable
from campaigns.formats.toml_lines import parsed, unwrapped
from rules import house
from rules.labels import full_label
from rules.refusal import Refusal
from rules.ruleset import default_ruleset

FORMAT, VERSION = "warchest-ruleset", 1
LONGEST = 200_000


def write_ruleset(house_rules: Mapping[str, str]) -> str:
    rules = default_ruleset()
    figures = tomlkit.table()
    for key in (key for key in rules.figures if key in house_rules):
        value = house.written(Fraction(house_rules[key]))
        figures.add(tomlkit.comment(f"{full_label(rules, key)}. The default is {rules[key]}."))
        figures.add(tomlkit.key(key.split(".")), value if "/" in value else tomlkit.value(value))
    file = tomlkit.document().add(
        tomlkit.comment("House rules for Warchest. A figure that is not listed keeps its default.")
    )
    return file.add("format", FORMAT).add("version", VERSION).add("figures", figures).as_string()


def is_ruleset(text: str) -> bool:
    return bool(
        re.search(rf"""^[ \t\ufeff]*format\s*=\s*["']{FORMAT}["']""", text[:2000].replace("\r", "\n"), re.MULTILINE)
    )


def _as_typed(value: object) -> str:
    """As a person would type it into the form. What can be no figure is blank, which is refused with its range."""
    if isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) < 20:
        plain = f"{value:f}"
        return plain.rstrip("0") if "." in plain else plain
    if isinstance(value, int) and abs(value) < 10**20:
        return str(int(value))
    return value if isinstance(value, str) else ""


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        else:
            yield prefix + name, _as_typed(value)


def _figures(text: str) -> dict[str, str]:
    file = parsed(text, Decimal)
    if file.get("format") != FORMAT or not isinstance(file.get("figures"), dict):
        raise Unreadable(f'That is not a ruleset: it needs the line format = "{FORMAT}", and a [figures] table.')
    if file.get("version") != VERSION:
        raise Unreadable(f"This Warchest reads only version {VERSION}, written with no quotes.")
    if stray := next((name for name in file if name not in ("format", "version", "figures")), None):
        raise Unreadable(f"{stray[:80]} stands outside the [figures] table.")
    figures = {}
    for key, value in _flat(file["figures"]):
        if key in figures:
            raise Unreadable(f"{key[:80]} is given twice.")
        figures[key] = value
    try:
        return house.checked(figures)
    except Refusal as refusal:
        key = refusal.field or ""
        raise Unreadable(f"{key}: {refusal.message}" if key in default_ruleset() else refusal.message) from None


def read_ruleset(text: str) -> dict[str, str]:
    if len(text) > LONGEST:
        raise Unreadable(f"A ruleset has {LONGEST:,} characters at most.")
    try:
        return _figures(unwrapped(text))
    except RecursionError:
        raise Unreadable("Its brackets are nested too deeply.") from None
