"""Target numbers for finding a unit."""

from enum import StrEnum

from rules.factions import FACTIONS
from rules.names import name_of
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.units import SHIPS, Kind, Rating, RulesLevel, WeightClass
from rules.working import Worked, number

HIGHEST_TARGET = 12

ROWS = {
    "a": "A rating, or Clan front line",
    "b": "B rating, or Clan second line",
    "c": "C rating",
    "d": "D rating",
    "f": "F rating",
    "experimental": "Experimental unit or item",
    "aerospace": "Inner Sphere fighter",
    "vehicle": "Standard or Advanced rules vehicle",
    "introductory_vehicle": "Introductory vehicle",
    "infantry_equipment": "Infantry equipment",
    "battle_armor": "Battle armor",
    "advanced_infantry": "Advanced rules or faction infantry",
    "ship": "DropShip or JumpShip",
}
_UNWEIGHED_ROWS = ("infantry_equipment", "battle_armor", "advanced_infantry", "ship")


class Origin(StrEnum):
    """Whose table is rolled on, as the force sees it."""

    OWN = "own"
    INNER_SPHERE = "inner_sphere"
    CLAN = "clan"


def origin_of(table: str, *, faction: str, realm: str = "") -> Origin:
    if table in (faction, realm):
        return Origin.OWN
    return Origin.CLAN if FACTIONS[table].clan else Origin.INNER_SPHERE


def row_for(kind: Kind, rating: Rating, *, clan: bool, level: RulesLevel | None = None) -> str:
    """`level` is known only for a specific design; a random vehicle is Introductory on the Inner Sphere's D and F."""
    if level == RulesLevel.EXPERIMENTAL:
        return "experimental"
    if kind in SHIPS:
        return "ship"
    if kind == Kind.BATTLE_ARMOR:
        return "battle_armor"
    if kind == Kind.INFANTRY:
        return "advanced_infantry"
    if kind == Kind.VEHICLE:
        basic = level == RulesLevel.INTRODUCTORY if level else not clan and rating in (Rating.D, Rating.F)
        return "introductory_vehicle" if basic else "vehicle"
    return "aerospace" if kind == Kind.FIGHTER and not clan else str(rating)


def takes_weight_modifier(row: str) -> bool:
    return row not in _UNWEIGHED_ROWS


def full_target(
    rules: Ruleset,
    row: str,
    *,
    weight_class: WeightClass | None = None,
    table: Origin = Origin.OWN,
    specific: bool = False,
    clan_force: bool = False,
) -> Worked:
    """However high it is."""
    base = rules[f"availability.row.{row}"]
    target = Worked("Target on 2d6").plus(ROWS[row], base.value, base.mark)
    modifiers: list[tuple[str, str]] = []
    if weight_class and takes_weight_modifier(row):
        modifiers.append((f"{name_of(weight_class)} weight class", weight_class))
    if table != Origin.OWN:
        foreign = "A Clan table" if table == Origin.CLAN else "Another Inner Sphere table"
        modifiers.append(("A foreign table", "foreign_to_a_clan") if clan_force else (foreign, table))
    if specific:
        modifiers.append(("A specific unit", "specific"))
    for label, key in modifiers:
        modifier = rules[f"availability.modifier.{key}"]
        target = target.plus(label, modifier.value, modifier.mark)
    return target


def availability_target(
    rules: Ruleset,
    row: str,
    *,
    weight_class: WeightClass | None = None,
    table: Origin = Origin.OWN,
    specific: bool = False,
    clan_force: bool = False,
) -> Worked:
    target = full_target(rules, row, weight_class=weight_class, table=table, specific=specific, clan_force=clan_force)
    if target.value > HIGHEST_TARGET:
        raise Refusal(
            f"The target would be {number(target.value)}, and 2d6 cannot pass {HIGHEST_TARGET}. "
            "Try a lighter unit, a lower rating, your own table, or a random design."
        )
    return target
