"""A clause's secret hexes, and the text that is sealed: a random salt, a space, and the hexes.

A hidden unit's hex is followed by the unit's number in its side's list, as in `0507 #2, B0608 #5`."""

import re
import secrets
from collections.abc import Mapping, Sequence
from fractions import Fraction

from campaigns.contracts.lists import Listed
from rules.fortune.clauses import CLAUSES, require_hideable
from rules.names import listed
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.special.hexes import HEX, Hex

HIDDEN = "hidden_units"


def hiding_field(number: int) -> str:
    return f"{HIDDEN}-{number}"


def _salted(places: Sequence[str]) -> str:
    """The salt keeps anyone from finding the hexes by trying them all against the seal."""
    return f"{secrets.token_hex(16)} {', '.join(places)}"


def seal_hexes(key: str, typed: str) -> str:
    clause, field = CLAUSES[key], f"{key}-hexes"
    hexes = [str(Hex.read(each, field=field)) for each in re.findall(r"[^\s,;]+", typed)]
    if not 1 <= len(hexes) <= clause.hexes or len(set(hexes)) < len(hexes):
        wanted = "one hex" if clause.hexes == 1 else f"from 1 to {clause.hexes} different hexes"
        raise Refusal(f"{clause.name} needs {wanted}.", field=field)
    return _salted(hexes)


def seal_hidden(rules: Ruleset, units: Sequence[Listed], typed: Mapping[int, str]) -> str:
    """`typed` has a hex for the number, from 1, of each of `units` that starts hidden."""
    if not typed or not all(1 <= number <= len(units) for number in typed):
        raise Refusal("Give a hex for each of your units that starts hidden: one at least.", field=HIDDEN)
    places = [f"{Hex.read(typed[number], field=hiding_field(number))} #{number}" for number in sorted(typed)]
    require_hideable(rules, sum((Fraction(units[number - 1]["tons"]) for number in typed), Fraction(0)))
    return _salted(places)


def places_in(text: str) -> list[tuple[str, int | None]]:
    """Each hex of a sealed text, with the number of the unit in it if it names one."""
    found = re.findall(rf"({HEX.pattern})(?: #([0-9]{{1,3}}))?", text.partition(" ")[2])
    return [(where, int(number) if number else None) for where, number in found]


def occupants(text: str, units: Sequence[Listed]) -> dict[str, str]:
    """Each hex of a sealed text, with the units in it, if any."""
    named = {number: f"#{number} {unit['name']}" for number, unit in enumerate(units, 1)}
    places = places_in(text)
    return {where: listed(named[n] for at, n in places if at == where and n in named) for where, _ in places}


def described(held: Mapping[str, str]) -> str:
    return ", ".join(f"{where} ({who})" if who else where for where, who in held.items())
