"""The table for a roll: an imported one, or else one drawn from the designs that fit."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from statistics import median

from django.db.models import FloatField, Q, QuerySet
from django.db.models.functions import Cast

from campaigns.catalogue.drawing import (
    LIKELIEST_FIRST,
    Candidate,
    draw,
    fielded_by,
    is_advanced,
    pool_of,
    preferring,
    rating_of,
)
from campaigns.catalogue.imported_tables import imported_table, listing_table
from campaigns.catalogue.models import Design
from campaigns.catalogue.rollable import RollableTable, Slot
from campaigns.catalogue.selectors import designs_in, known_to, of_sort
from campaigns.catalogue.starter import starter_units
from campaigns.core.models import Campaign
from campaigns.formats.filing import Place
from campaigns.formats.rat import TWO_DICE
from rules import factions
from rules.refusal import Refusal
from rules.units import WEIGHED, Kind, Rating, RulesLevel, TechBase, describe

SOURCE = "Drawn from the catalogue by Warchest. This is not a published table."
LEVELS: dict[str, int] = {level: place for place, level in enumerate(RulesLevel)}
SPECIAL_MODEL = re.compile(
    r"""(^| )['"]|unarmed|firefight|medic|nonlethal|fieldworks|bridging|passenger|cargo|wob|level i""", re.IGNORECASE
)


def rating_in(campaign: Campaign, design: Design, faction: str) -> tuple[Rating, str]:
    """A specific design's rating on the faction's tables, and a sentence that says where that comes from."""
    if table := listing_table(campaign, design, faction):
        return Rating(table.rating), f"{design} is {table.rating.upper()}-rated: it is on the table {table}."
    rating, ratings = rating_of(design), list(Rating)
    clan = factions.FACTIONS[faction].clan
    candidates = _candidates(campaign, Kind(design.kind), design.weight_class, clan)
    if _among(design, fielded := fielded_by(candidates, faction, campaign.year)):
        candidates = fielded
    pools = {each: pool for each in ratings if _among(design, pool := pool_of(candidates, each, clan))}
    drawn = [each for each, pool in pools.items() if _among(design, draw(pool, f"{faction}:{each}"))]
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
    pool = pool_of(fielded_by(candidates, faction, campaign.year), rating, clan)
    rows = sorted(zip(LIKELIEST_FIRST, draw(pool, f"{faction}:{rating}"), strict=True))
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
            fielded = fielded_by(candidates, key, campaign.year)
            for rating in Rating:
                pool = pool_of(fielded, rating, clan)
                if _among(design, pool) and _among(design, draw(pool, f"{key}:{rating}")):
                    found[rating].append(factions.named(key))
    return [(rating, names) for rating, names in found.items() if names]


def _among(design: Design, candidates: list[Candidate]) -> bool:
    return any(each.key == design.key for each in candidates)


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
    fighting = preferring(designs, lambda design: design.starter or _in_service(design, usual[design.chassis]))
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
    least = 1 if is_advanced(design) and design.kind in WEIGHED else 0.7
    return least * usual_bv <= (design.bv or 0) <= 2 * usual_bv
