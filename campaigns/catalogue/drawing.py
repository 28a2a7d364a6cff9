"""Rates designs, and draws a faction's table from them, as docs/develop/catalogue.md describes. It reads no rows."""

import math
from collections import Counter
from collections.abc import Callable
from hashlib import sha256
from itertools import compress
from typing import NamedTuple

from campaigns.catalogue.models import Design
from campaigns.catalogue.weights import ORDINARY, SIGNATURE, commonness
from campaigns.formats.rat import TWO_DICE
from rules.units import SHIPS, WEIGHED, Kind, Rating, RulesLevel, TechBase

LIKELIEST_FIRST = (7, 6, 8, 5, 9, 4, 10, 3, 11, 2, 12)
EXODUS = 2784
# The least BV a ton at which a design of Standard rules counts as C, B and A.
BV_A_TON = {
    Kind.MECH: (0, 22, 27),
    Kind.VEHICLE: (0, 17, 22),
    Kind.FIGHTER: (24, 27, 32),
    Kind.BATTLE_ARMOR: (60, 70, 85),
    Kind.PROTOMECH: (30, 40, 50),
}
# The least BV at which an Advanced platoon counts as C, B and A.
PLATOON_BV = (0, 120, 150)


class Candidate(NamedTuple):
    """What ranks a design. A table is drawn from hundreds, and only the few that it takes are loaded whole."""

    key: str
    name: str
    chassis: str
    kind: str
    weight_class: str
    tech_base: str
    rules_level: str
    omni: bool
    starter: bool
    tons: float
    year: int | None
    bv: int | None
    # In the faction whose table it is.
    common: float = ORDINARY


def rating_of(design: Design | Candidate) -> Rating:
    """The column in which a design that is on no table counts for an availability roll."""
    if design.tech_base == TechBase.CLAN:
        return Rating.A if _front_line(design) else Rating.B
    if design.kind == Kind.INFANTRY:
        return _by_strength(design.bv, PLATOON_BV) if is_advanced(design) else Rating.D
    if is_advanced(design):
        return Rating.A
    if design.rules_level == RulesLevel.INTRODUCTORY or design.kind in SHIPS:
        return Rating.D
    return _by_strength(design.bv and design.bv / float(design.tons or 1), BV_A_TON[Kind(design.kind)])


def is_advanced(design: Design | Candidate) -> bool:
    return design.rules_level in (RulesLevel.ADVANCED, RulesLevel.EXPERIMENTAL)


def _front_line(design: Design | Candidate) -> bool:
    if design.kind == Kind.INFANTRY:
        return is_advanced(design)
    return design.omni or design.kind in (Kind.BATTLE_ARMOR, Kind.PROTOMECH)


def _by_strength(strength: float | None, least: tuple[int, int, int]) -> Rating:
    """An unknown BV counts as middling."""
    if strength is None:
        return Rating.B
    return (Rating.D, Rating.C, Rating.B, Rating.A)[sum(strength >= step for step in least)]


def fielded_by(candidates: list[Candidate], faction: str, year: int) -> list[Candidate]:
    """Those that the faction fields, with how common each is. Where it has none of a sort, it makes do with any."""
    weights = [commonness(faction, year, each.kind, each.chassis, each.name, each.year) for each in candidates]
    served = {(each.weight_class, each.tech_base) for each in compress(candidates, weights)}
    return [
        each._replace(common=weight or ORDINARY)
        for each, weight in zip(candidates, weights, strict=True)
        if weight or (each.weight_class, each.tech_base) not in served
    ]


def pool_of(candidates: list[Candidate], rating: Rating, clan: bool) -> list[Candidate]:
    """Each weight class is rated by itself, or A would hold only the heaviest."""
    column = _clan_column if clan else _inner_sphere_column
    pool: list[Candidate] = []
    for weight_class in sorted({design.weight_class for design in candidates}):
        ranked = [design for design in candidates if design.weight_class == weight_class]
        known_for = [each for each in ranked if each.common >= SIGNATURE and rating in _columns_of(each, ranked[-1])]
        pool += {design.key: design for design in (*column(ranked, rating), *known_for)}.values()
    return pool


def _columns_of(signature: Candidate, best: Candidate) -> str:
    """The ratings at which a faction fields a design that it is known for, whatever its rank."""
    if signature.tech_base == TechBase.CLAN:
        return "a" if _front_line(signature) else "bc"
    if signature.rules_level != RulesLevel.INTRODUCTORY:
        return "abc"
    return "abcd" if best.rules_level == RulesLevel.INTRODUCTORY else "cd"


def preferring(designs: list[Candidate], test: Callable[[Candidate], bool]) -> list[Candidate]:
    return [design for design in designs if test(design)] or designs


def _part(ranked: list[Candidate], start: int, end: int) -> list[Candidate]:
    """From one percentile to another. It is never empty."""
    return ranked[len(ranked) * start // 100 : math.ceil(len(ranked) * end / 100)]


def _inner_sphere_column(ranked: list[Candidate], rating: Rating) -> list[Candidate]:
    infantry = ranked[0].kind == Kind.INFANTRY
    if rating in (Rating.D, Rating.F):
        plain = preferring(ranked if infantry else _part(ranked, 0, 66), lambda design: rating_of(design) == Rating.D)
        if not infantry:
            plain = preferring(plain, lambda design: design.rules_level == RulesLevel.INTRODUCTORY)
        return _part(plain, 20, 100) if rating == Rating.D else _part(plain, 0, 60)
    if infantry:
        ranked = preferring(ranked, is_advanced)
    return _part(ranked, *{Rating.A: (67, 100), Rating.B: (50, 85), Rating.C: (30, 70)}[rating])


def _clan_column(ranked: list[Candidate], rating: Rating) -> list[Candidate]:
    own = [design for design in ranked if design.tech_base == TechBase.CLAN]
    if not own:
        return _inner_sphere_column(ranked, rating)
    if ranked[0].kind == Kind.INFANTRY:
        return preferring(own, lambda design: is_advanced(design) == (rating not in (Rating.D, Rating.F)))
    if rating == Rating.A:
        return _part(preferring(own, _front_line), 25, 100)
    second_line = preferring(own, lambda design: not _front_line(design))
    if rating in (Rating.B, Rating.C):
        return _part(second_line, 25, 100) if rating == Rating.B else _part(second_line, 0, 60)
    # Garrisons make do with what the Clans' founders brought from the Star League.
    cached = [d for d in ranked if d.kind in WEIGHED and d.tech_base != TechBase.CLAN and (d.year or 0) <= EXODUS]
    last = cached or _part(second_line, 0, 50)
    return _part(last, 40, 100) if rating == Rating.D else _part(last, 0, 60)


def draw(pool: list[Candidate], seed: str) -> list[Candidate]:
    """A design for each result, the likeliest first. Each result goes to whichever design is furthest short of its
    share, which is the square of how common it is."""
    taken = _shuffled(pool, seed)[: len(LIKELIEST_FIRST)]
    whole = sum(design.common**2 for design in taken)
    short = [sum(TWO_DICE) * design.common**2 / whole for design in taken]
    drawn = []
    for result in LIKELIEST_FIRST:
        place = short.index(max(short))
        short[place] -= TWO_DICE[result - 2]
        drawn.append(taken[place])
    return drawn


def _shuffled(pool: list[Candidate], seed: str) -> list[Candidate]:
    """In an order that only the seed decides. Common designs tend to come early, and every chassis comes once before
    any comes again."""

    def order(text: str, design: Candidate) -> float:
        chance = int.from_bytes(sha256(f"{seed}:{text}".encode()).digest()[:6]) / 2**48
        return -math.log1p(-chance) / design.common**2

    seen: Counter[str] = Counter()
    places = {}
    for design in sorted(pool, key=lambda design: (not design.starter, order(design.key, design))):
        places[design.key] = (seen[design.chassis], order(design.chassis, design))
        seen[design.chassis] += 1
    return sorted(pool, key=lambda design: places[design.key])
