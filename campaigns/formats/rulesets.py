"""A campaign's house rules as a TOML file."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from campaigns.formats.listed import Unreadable
from campaigns.formats.toml_lines import Where, lines_in, parsed, unwrapped
from rules import house
from rules.labels import full_label
from rules.refusal import Refusal
from rules.ruleset import default_ruleset

FORMAT, VERSION = "warchest-ruleset", 1
LONGEST = 200_000


def write_ruleset(house_rules: Mapping[str, str]) -> str:
    rules = default_ruleset()
    lines = ["# House rules for Warchest. A figure that is not listed keeps its default."]
    lines += [f'format = "{FORMAT}"', f"version = {VERSION}", "", "[figures]"]
    for key in (key for key in rules.figures if key in house_rules):
        value = house.written(Fraction(house_rules[key]))
        value = f'"{value}"' if "/" in value else value
        lines += [f"# {full_label(rules, key)}. The default is {rules[key]}.", f"{key} = {value}"]
    return "\n".join(lines) + "\n"


def is_ruleset(text: str) -> bool:
    return bool(
        re.search(rf"""^[ \t\ufeff]*format\s*=\s*["']{FORMAT}["']""", text[:2000].replace("\r", "\n"), re.MULTILINE)
    )


def _flat(table: Mapping[str, Any], where: Where) -> Iterator[tuple[Where, str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, (*where, name))
        elif isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) < 20:
            plain = f"{value:f}"
            yield (*where, name), plain.rstrip("0") if "." in plain else plain
        else:
            yield (*where, name), str(int(value) if isinstance(value, bool) else value)


def _fault(text: str, where: Where, message: str) -> Unreadable:
    line = lines_in(text).get(where) if where else None
    return Unreadable(f"Line {line}: {message}" if line else message)


def _figures(text: str) -> dict[str, str]:
    file = parsed(text, Decimal)
    if file.get("format") != FORMAT or not isinstance(file.get("figures"), dict):
        raise Unreadable(f'That is not a ruleset: it needs the line format = "{FORMAT}", and a [figures] table.')
    if file.get("version") != VERSION:
        raise _fault(text, ("version",), f"This Warchest reads only version {VERSION}, written with no quotes.")
    if stray := next((name for name in file if name not in ("format", "version", "figures")), None):
        raise _fault(text, (stray,), f"{stray[:80]} stands outside the [figures] table.")
    figures, places = {}, {}
    for where, value in _flat(file["figures"], ("figures",)):
        if (key := ".".join(map(str, where[1:]))) in figures:
            raise _fault(text, where, f"{key[:80]} is given twice.")
        figures[key], places[key] = value, where
    try:
        return house.checked(figures)
    except Refusal as refusal:
        raise _fault(text, places.get(refusal.field or "", ()), refusal.message) from None


def read_ruleset(text: str) -> dict[str, str]:
    if len(text) > LONGEST:
        raise Unreadable(f"A ruleset has {LONGEST:,} characters at most.")
    try:
        return _figures(unwrapped(text))
    except RecursionError:
        raise Unreadable("Its brackets are nested too deeply.") from None
