"""A combat vehicle's Battle Value."""

import math
from fractions import Fraction

from rules.builds import bv_steps as steps
from rules.builds.build import Build
from rules.builds.bv_steps import BV, Valued, scaled, tallied
from rules.working import Worked, number

# In tenths: the factor of each motive type, and what each modification adds to it.
_MOTIVE = {"tracked": 9, "wheeled": 8, "hover": 7, "vtol": 7, "wige": 7}
_MODIFICATIONS = {
    **dict.fromkeys(["ISLimitedAmphibiousChassis", "ISFlotationHull", "Environmental Sealing"], 1),
    **dict.fromkeys(["ISArmoredMotiveSystem", "CLArmoredMotiveSystem"], 1),
    "ISFullyAmphibiousChassis": 2,
}


def _defense(build: Build, flank: int, jump: int) -> Worked:
    points = sum(build.structure.values())
    each = Fraction(3, 2) * (1 + (steps.BLUE_SHIELD if build.flagged("blue-shield") else 0))
    worked = steps.armor(Worked("Defensive rating", BV), build)
    worked = steps.defensive_items(worked.plus(f"Structure: {points} points × {number(each)}", points * each), build)
    tenths = _MOTIVE[build.config] + sum(_MODIFICATIONS.get(key, 0) for key in {m.item.id for m in build.mounts})
    worked = scaled(worked, "Its motive type", Fraction(tenths, 10))
    flying = steps.movement_modifier(flank) + (build.config in ("vtol", "wige"))
    modifier = max(flying, steps.movement_modifier(jump) + 1 if jump else 0)
    return steps.for_evasion(worked, modifier + 2 * (build.armor_type == "stealth"))


def _by_facing(build: Build) -> list[Valued]:
    weapons = steps.weapons(build)
    front, rear = (sum(each.bv for each in weapons if each.mount.location == side) for side in ("front", "rear"))

    def weaker(weapon: Valued) -> bool:
        in_rear = weapon.mount.location == "rear"
        return not (in_rear or weapon.mount.turret) if rear > front else in_rear

    return [each.halved("its facing") if weaker(each) else each for each in weapons]


def _offense(build: Build, flank: int, jump: int) -> Worked:
    worked = tallied(Worked("Offensive rating", BV), ((each.label, each.bv) for each in _by_facing(build)))
    worked = steps.other_equipment(steps.ammunition(worked, build), build)
    worked = worked.plus(f"Half of {number(build.tonnage)} tons", build.tonnage / 2)
    return steps.for_speed(worked, max(flank, 1) + math.ceil(jump / 2))


def vehicle_bv(build: Build) -> tuple[Worked, Worked, Worked]:
    """The BV, and its defensive and offensive ratings."""
    flank = 2 * build.walk if build.flagged("speed-booster") else build.run
    jump = len(build.flagged("jump-jet"))
    defense, offense = _defense(build, flank, jump), _offense(build, flank, jump)
    total = scaled(steps.battle_value(defense, offense), "A drone", Fraction("0.95") if build.flagged("drone") else 1)
    return total.rounded(), defense, offense
