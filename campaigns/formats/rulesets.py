"""A campaign's house rules as a TOML file."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from campaigns.formats.listed import Unreadable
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
    return bool(re.search(rf"""^\s*format\s*=\s*["']{FORMAT}["']""", text[:2000], re.MULTILINE))


def _flat(table: Mapping[str, Any], path: str = "") -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{path}{name}.")
        else:
            yield f"{path}{name}", str(int(value) if isinstance(value, bool) else value)


def _where(text: str, key: str) -> str:
    lines = text.split("\n")
    for name in (key, key.rpartition(".")[2]):
        setting = re.compile(rf"""\s*["']?{re.escape(name)}["']?\s*=""")
        if place := next((place for place, line in enumerate(lines, 1) if setting.match(line)), None):
            return f"Line {place}: "
    return ""


def read_ruleset(text: str) -> dict[str, str]:
    if len(text) > LONGEST:
        raise Unreadable(f"A ruleset has {LONGEST:,} characters at most.")
    text = re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))
    try:
        file = tomllib.loads(text, parse_float=Decimal)
        figures = dict(_flat(file["figures"])) if isinstance(file.get("figures"), dict) else None
    except (ValueError, ArithmeticError) as error:
        raise Unreadable(f"That is not valid TOML: {str(error)[:200]}.") from None
    except RecursionError:
        raise Unreadable("That file is nested too deeply to be a ruleset.") from None
    if file.get("format") != FORMAT or figures is None:
        raise Unreadable(f'That is not a ruleset: it needs the line format = "{FORMAT}", and a [figures] table.')
    if file.get("version") != VERSION:
        raise Unreadable(f"{_where(text, 'version')}This Warchest reads rulesets of version {VERSION}.")
    if stray := next((name for name in file if name not in ("format", "version", "figures")), None):
        raise Unreadable(f"{_where(text, stray)}{stray[:80]} stands outside the [figures] table.")
    try:
        return house.checked(figures)
    except Refusal as refusal:
        raise Unreadable(f"{_where(text, refusal.field or '')}{refusal.message}") from None
