"""What engines, armor and structure weigh and cost."""

import math
from fractions import Fraction
from typing import NamedTuple

from rules.builds.build import Build
from rules.refusal import Refusal
from rules.working import Number


class Armor(NamedTuple):
    points_a_ton: Fraction
    price_a_ton: int
    bv_factor: Fraction


class Engine(NamedTuple):
    # Times the rating and the unit's tons, over 75.
    price: int
    # Times the weight of a standard fusion engine.
    weight: Fraction
    # In a vehicle.
    free_sinks: int


def _armor(points: str, price: int, factor: str = "1") -> Armor:
    return Armor(Fraction(points), price, Fraction(factor))


ARMOR = {
    "standard": _armor("16", 10_000),
    "heavy_industrial": _armor("16", 10_000),
    "ferro_fibrous": _armor("17.92", 20_000),
    "clan_ferro_fibrous": _armor("19.2", 20_000),
    "light_ferro_fibrous": _armor("16.96", 15_000),
    "heavy_ferro_fibrous": _armor("19.84", 25_000),
    "ferro_fibrous_prototype": _armor("17.92", 60_000),
    "stealth": _armor("16", 50_000),
    "reactive": _armor("16", 30_000, "1.5"),
    "reflective": _armor("16", 30_000, "1.5"),
    "hardened": _armor("8", 15_000, "2"),
    "ferro_lamellor": _armor("14", 35_000, "1.2"),
    "ballistic_reinforced": _armor("12", 25_000, "1.5"),
    "heat_dissipating": _armor("10", 25_000, "1.1"),
    "impact_resistant": _armor("14", 20_000),
    "anti_penetrative_ablation": _armor("12", 15_000, "1.2"),
    "industrial": _armor("10.72", 5_000),
    "primitive": _armor("10.72", 5_000),
    "commercial": _armor("24", 3_000, "0.5"),
}
ENGINES = {
    "fusion": Engine(5_000, Fraction(1), 10),
    "xl": Engine(20_000, Fraction(1, 2), 10),
    "light": Engine(15_000, Fraction(3, 4), 10),
    "compact": Engine(10_000, Fraction(3, 2), 10),
    "xxl": Engine(100_000, Fraction(1, 3), 10),
    "ice": Engine(1_250, Fraction(2), 0),
    "fuel_cell": Engine(3_500, Fraction(6, 5), 1),
    "fission": Engine(7_500, Fraction(7, 4), 5),
    "none": Engine(0, Fraction(0), 0),
}
# The price of a ton of 'Mech, and the factor on its structure's BV.
STRUCTURES = {
    "standard": (400, Fraction(1)),
    "endo_steel": (1_600, Fraction(1)),
    "endo_steel_prototype": (4_800, Fraction(1)),
    "endo_composite": (3_200, Fraction(1)),
    "composite": (1_600, Fraction(1, 2)),
    "industrial": (300, Fraction(1, 2)),
    "reinforced": (6_400, Fraction(2)),
}
# For each 100 of the engine's rating.
GYROS = {"standard": 300_000, "xl": 375_000, "compact": 600_000, "heavy_duty": 1_000_000, "none": 0}
# The price, and the factor on the whole BV.
COCKPITS = {
    "standard": (200_000, Fraction(1)),
    "primitive": (200_000, Fraction(1)),
    "industrial": (100_000, Fraction(1)),
    "primitive_industrial": (100_000, Fraction(1)),
    "command_console": (700_000, Fraction(1)),
    "small": (175_000, Fraction(19, 20)),
    "small_command": (675_000, Fraction(19, 20)),
    "torso_mounted": (750_000, Fraction(19, 20)),
    "interface": (200_000, Fraction(13, 10)),
}
# A standard fusion engine in half tons, for each rating from 10 to 400 in fives.
_ENGINE_HALVES = (
    *(1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6),
    *(6, 7, 7, 8, 8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 12, 14, 14, 15, 15, 16),
    *(17, 17, 18, 19, 20, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 31, 32, 33, 35, 36),
    *(38, 39, 41, 43, 45, 47, 49, 51, 54, 57, 59, 63, 66, 69, 73, 77, 82, 87, 92, 98),
    105,
)
# By motive type: each greatest tonnage with its suspension factor.
_SUSPENSION = {
    "tracked": ((math.inf, 0),),
    "wheeled": ((80, 20), (math.inf, 40)),
    "hover": ((10, 40), (20, 85), (30, 130), (40, 175), (50, 235), (75, 280)),
    "vtol": ((10, 50), (20, 95), (30, 140), (50, 185)),
    "wige": ((15, 45), (30, 80), (45, 115), (80, 140)),
}


def half_tons(tons: Number) -> Fraction:
    """Rounded up to the half ton."""
    return Fraction(math.ceil(tons * 2), 2)


def armor_called(kind: str, *, clan: bool) -> Armor | None:
    return (ARMOR.get(f"clan_{kind}") if clan else None) or ARMOR.get(kind)


def armor_tons(points: int, kind: str, *, clan: bool) -> Fraction:
    if not (armor := armor_called(kind, clan=clan)):
        raise Refusal(f"the weight of {kind.replace('_', ' ') or 'its'} armor is unknown")
    return half_tons(points / armor.points_a_ton)


def engine_tons(rating: int, kind: str) -> Fraction:
    """In a 'Mech."""
    if rating not in range(10, 401, 5) or kind not in ENGINES or kind == "none":
        raise Refusal(f"the weight of its engine ({rating} {kind.replace('_', ' ')}) is unknown")
    tons = half_tons(Fraction(_ENGINE_HALVES[rating // 5 - 2], 2) * ENGINES[kind].weight)
    return max(tons, Fraction(5)) if kind == "fission" else tons


def jet_tons(tons: Fraction, *, improved: bool) -> Fraction:
    return Fraction(1 if tons <= 55 else 2 if tons <= 85 else 4, 1 if improved else 2)


def engine_rating(build: Build) -> int | None:
    """A vehicle's file gives none, so it follows from its speed. None if it is too heavy for the table."""
    if build.is_mech:
        return build.engine_rating
    factor = next((factor for most, factor in _SUSPENSION.get(build.config, ()) if build.tons <= most), None)
    return None if factor is None else max(10, 5 * math.ceil((build.walk * build.tonnage - factor) / 5))


def armor_type_in(build: Build, location: str) -> str:
    """Rear armor is of its torso's type."""
    return build.patchwork.get(location[:2] if build.is_mech else location, build.armor_type)
