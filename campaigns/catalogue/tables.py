"""The table for a roll: an imported one, or else one drawn as docs/develop/catalogue.md describes."""

import math
import re
import tomllib
from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache
from hashlib import sha256
from importlib.resources import files
from itertools import compress
from statistics import median
from typing import NamedTuple

from django.db.models import FloatField, Q, QuerySet
from django.db.models.functions import Cast

from campaigns.catalogue.imported_tables import imported_table, listing_table
from campaigns.catalogue.models import Design
from campaigns.catalogue.rollable import RollableTable, Slot
from campaigns.catalogue.selectors import designs_in, known_to, of_sort
from campaigns.catalogue.starter import starter_units
from campaigns.catalogue.weights import ORDINARY, SIGNATURE, commonness
from campaigns.core.models import Campaign
from campaigns.formats.filing import Place
from campaigns.formats.rat import TWO_DICE
from rules import factions
from rules.refusal import Refusal
from rules.units import SHIPS, WEIGHED, Kind, Rating, RulesLevel, TechBase, describe

SOURCE = "Drawn from the catalogue by Warchest. This is not a published table."
LIKELIEST_FIRST = (7, 6, 8, 5, 9, 4, 10, 3, 11, 2, 12)
EXODUS = 2784
LEVELS: dict[str, int] = {level: place for place, level in enumerate(RulesLevel)}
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
SPECIAL_MODEL = re.compile(
    r"""(^| )['"]|unarmed|firefight|medic|nonlethal|fieldworks|bridging|passenger|cargo|wob|level i""", re.IGNORECASE
)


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
        return _by_strength(design.bv, PLATOON_BV) if _advanced(design) else Rating.D
    if _advanced(design):
        return Rating.A
    if design.rules_level == RulesLevel.INTRODUCTORY or design.kind in SHIPS:
        return Rating.D
    return _by_strength(design.bv and design.bv / float(design.tons or 1), BV_A_TON[Kind(design.kind)])


def _advanced(design: Design | Candidate) -> bool:
    return design.rules_level in (RulesLevel.ADVANCED, RulesLevel.EXPERIMENTAL)


def _front_line(design: Design | Candidate) -> bool:
    if design.kind == Kind.INFANTRY:
        return _advanced(design)
    return design.omni or design.kind in (Kind.BATTLE_ARMOR, Kind.PROTOMECH)


def _by_strength(strength: float | None, least: tuple[int, int, int]) -> Rating:
    """An unknown BV counts as middling."""
    if strength is None:
        return Rating.B
    return (Rating.D, Rating.C, Rating.B, Rating.A)[sum(strength >= step for step in least)]


def rating_in(campaign: Campaign, design: Design, faction: str) -> tuple[Rating, str]:
    """A specific design's rating on the faction's tables, and a sentence that says where that comes from."""
    if table := listing_table(campaign, design, faction):
        return Rating(table.rating), f"{design} is {table.rating.upper()}-rated: it is on the table {table}."
    rating, ratings = rating_of(design), list(Rating)
    clan = factions.FACTIONS[faction].clan
    candidates = _candidates(campaign, Kind(design.kind), design.weight_class, clan)
    if _among(design, fielded := _fielded(candidates, faction, campaign.year)):
        candidates = fielded
    pools = {each: pool for each in ratings if _among(design, pool := _pool(candidates, each, clan))}
    drawn = [each for each, pool in pools.items() if _among(design, _drawn(pool, f"{faction}:{each}"))]
    if columns := drawn or list(pools):
        rating = min(columns, key=lambda column: abs(ratings.index(column) - ratings.index(rating)))
        return rating, f"{design} is {rating.upper()}-rated among the designs that Warchest's tables are drawn from."
    unknown = " Its BV is unknown: enter it on its page." if design.bv is None else ""
    return rating, f"{design} is on no rated table, and counts as {rating.upper()} by Warchest's reckoning.{unknown}"


def table_for(campaign: Campaign, *, faction: str, rating: Rating, kind: Kind, weight_class: str = "") -> RollableTable:
    rating, kind = Rating(rating), Kind(kind)
    weight_class = weight_class if kind in WEIGHED else ""
    clan = faction in factions.FACTIONS and factions.FACTIONS[faction].clan
    units = describe(kind, weight_class) + "s"
    if kind == Kind.PROTOMECH and not clan:
        raise Refusal("Only the Clans' tables hold ProtoMechs. Choose a Clan's table, or another kind of unit.")
    if table := imported_table(campaign, Place(faction, rating, kind, weight_class)):
        return table
    candidates = _candidates(campaign, kind, weight_class, clan)
    if not candidates:
        whose = "" if clan else "Inner Sphere "
        raise Refusal(
            f"The catalogue has no {whose}{units} for a table in {campaign.year}. "
            "Choose another kind or weight class, or name a design."
        )
    pool = _pool(_fielded(candidates, faction, campaign.year), rating, clan)
    rows = sorted(zip(LIKELIEST_FIRST, _drawn(pool, f"{faction}:{rating}"), strict=True))
    taken = known_to(campaign).filter(key__in=[each.key for _, each in rows])
    designs = {design.key: design for design in taken}
    slots = [Slot(each.name, TWO_DICE[result - 2], designs.get(each.key), result=result) for result, each in rows]
    return RollableTable(f"{factions.named(faction)}, {rating.upper()} rating, {units}", SOURCE, slots)


def drawn_tables_with(campaign: Campaign, design: Design) -> list[tuple[Rating, list[str]]]:
    """For each rating, the factions whose drawn table of the design's weight class has it."""
    found: dict[Rating, list[str]] = {rating: [] for rating in Rating}
    for clan in (False, True):
        candidates = _candidates(campaign, Kind(design.kind), design.weight_class, clan)
        keys = [key for key, faction in factions.FACTIONS.items() if faction.clan == clan]
        for key in keys if _among(design, candidates) else ():
            fielded = _fielded(candidates, key, campaign.year)
            for rating in Rating:
                pool = _pool(fielded, rating, clan)
                if _among(design, pool) and _among(design, _drawn(pool, f"{key}:{rating}")):
                    found[rating].append(factions.named(key))
    return [(rating, names) for rating, names in found.items() if names]


def _among(design: Design, candidates: list[Candidate]) -> bool:
    return any(each.key == design.key for each in candidates)


def _fielded(candidates: list[Candidate], faction: str, year: int) -> list[Candidate]:
    """Those that the faction fields, with how common each is. Where it has none of a sort, it makes do with any."""
    weights = [commonness(faction, year, each.kind, each.chassis, each.name, each.year) for each in candidates]
    served = {(each.weight_class, each.tech_base) for each in compress(candidates, weights)}
    return [
        each._replace(common=weight or ORDINARY)
        for each, weight in zip(candidates, weights, strict=True)
        if weight or (each.weight_class, each.tech_base) not in served
    ]


def _pool(candidates: list[Candidate], rating: Rating, clan: bool) -> list[Candidate]:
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


@cache
def familiar_chassis(kind: Kind) -> frozenset[str]:
    others = tomllib.loads((files(__package__) / "familiar.toml").read_text("utf-8"))[kind]
    return frozenset([*others, *(unit.chassis for unit in starter_units() if unit.kind == kind)])


def _fitting(campaign: Campaign, kind: Kind, weight_class: str, clan: bool) -> QuerySet[Design]:
    fitting = of_sort(designs_in(campaign), kind, weight_class).filter(unofficial=False, bv__gt=0)
    fitting = fitting.filter(Q(campaign=None) | Q(starter=True) | ~Q(source=""))
    fitting = fitting.exclude(rules_level=RulesLevel.EXPERIMENTAL)
    return fitting if clan else fitting.filter(tech_base=TechBase.INNER_SPHERE)


def _candidates(campaign: Campaign, kind: Kind, weight_class: str, clan: bool) -> list[Candidate]:
    """Fighting units, from the worst to the best. Unfamiliar chassis serve only where no familiar one fits."""
    columns = (Cast(name, FloatField()) if name == "tons" else name for name in Candidate._fields[:-1])
    fitting = _fitting(campaign, kind, weight_class, clan).values_list(*columns)
    rows = fitting.filter(Q(starter=True) | Q(chassis__in=familiar_chassis(kind))) or fitting
    designs = [Candidate(*row) for row in rows]
    strengths: dict[str, list[int]] = {}
    for design in designs:
        strengths.setdefault(design.chassis, []).append(design.bv or 0)
    usual = {chassis: median(values) for chassis, values in strengths.items()}
    fighting = _preferring(designs, lambda design: design.starter or _in_service(design, usual[design.chassis]))
    return sorted(fighting, key=lambda design: (LEVELS[design.rules_level], design.bv, design.key))


@lru_cache(maxsize=4096)
def _special(kind: str, model: str) -> bool:
    # A model such as AS7-D (Danielle) is one pilot's machine.
    return bool(SPECIAL_MODEL.search(model)) or (kind in (Kind.MECH, Kind.FIGHTER) and "(" in model)


def _in_service(design: Candidate, usual_bv: float) -> bool:
    """Not a one-off, and not an unarmed or support version of a fighting chassis."""
    if _special(design.kind, design.name.removeprefix(design.chassis)):
        return False
    # Primitive machines count as Advanced too, and would rise to the top of the ranking.
    least = 1 if _advanced(design) and design.kind in WEIGHED else 0.7
    return least * usual_bv <= (design.bv or 0) <= 2 * usual_bv


def _preferring(designs: list[Candidate], test: Callable[[Candidate], bool]) -> list[Candidate]:
    return [design for design in designs if test(design)] or designs


def _part(ranked: list[Candidate], start: int, end: int) -> list[Candidate]:
    """From one percentile to another. It is never empty."""
    return ranked[len(ranked) * start // 100 : math.ceil(len(ranked) * end / 100)]


def _inner_sphere_column(ranked: list[Candidate], rating: Rating) -> list[Candidate]:
    infantry = ranked[0].kind == Kind.INFANTRY
    if rating in (Rating.D, Rating.F):
        plain = _preferring(ranked if infantry else _part(ranked, 0, 66), lambda design: rating_of(design) == Rating.D)
        if not infantry:
            plain = _preferring(plain, lambda design: design.rules_level == RulesLevel.INTRODUCTORY)
        return _part(plain, 20, 100) if rating == Rating.D else _part(plain, 0, 60)
    if infantry:
        ranked = _preferring(ranked, _advanced)
    return _part(ranked, *{Rating.A: (67, 100), Rating.B: (50, 85), Rating.C: (30, 70)}[rating])


def _clan_column(ranked: list[Candidate], rating: Rating) -> list[Candidate]:
    own = [design for design in ranked if design.tech_base == TechBase.CLAN]
    if not own:
        return _inner_sphere_column(ranked, rating)
    if ranked[0].kind == Kind.INFANTRY:
        return _preferring(own, lambda design: _advanced(design) == (rating not in (Rating.D, Rating.F)))
    if rating == Rating.A:
        return _part(_preferring(own, _front_line), 25, 100)
    second_line = _preferring(own, lambda design: not _front_line(design))
    if rating in (Rating.B, Rating.C):
        return _part(second_line, 25, 100) if rating == Rating.B else _part(second_line, 0, 60)
    # Garrisons make do with what the Clans' founders brought from the Star League.
    cached = [d for d in ranked if d.kind in WEIGHED and d.tech_base != TechBase.CLAN and (d.year or 0) <= EXODUS]
    last = cached or _part(second_line, 0, 50)
    return _part(last, 40, 100) if rating == Rating.D else _part(last, 0, 60)


def _drawn(pool: list[Candidate], seed: str) -> list[Candidate]:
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
