"""A 'Mech's Battle Value."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from rules.builds import bv_steps as steps
from rules.builds.build import Build
from rules.builds.bv_steps import BV, HALF, Valued, scaled, tallied
from rules.builds.construction import COCKPITS, STRUCTURES
from rules.builds.formulas import bv_of
from rules.builds.locations import ARMS, INWARD, LEGS, MECH, SIDE_TORSOS
from rules.builds.mounts import Mount
from rules.builds.slots import System
from rules.working import Number, Worked, number

# By the engine's slots in one side torso.
_ENGINE_FACTORS = (1, 1, Fraction(3, 4), HALF, HALF, Fraction(1, 4), Fraction(1, 4))
# The heat that each takes from the weapons' allowance.
_SIGNATURES = {"null-signature": 10, "chameleon": 6, "void-signature": 10}
_STEALTH_HEAT = 10
_ARMORED_SHARE = Fraction(1, 20)
_ARMORED_LEAST = 5


class Movement(NamedTuple):
    run: int
    jump: int
    underwater: int
    heat: int


def _jump(build: Build) -> tuple[int, int]:
    """The hexes, and their heat."""
    jets, shields = build.flagged("jump-jet"), [mount.item.id for mount in build.flagged("shield")]
    hexes = 0 if "ISLargeShield" in shields else max(0, len(jets) - shields.count("ISMediumShield"))
    heat = 0
    if hexes:
        flags = jets[0].item.flags
        if "improved" in flags:
            heat = max(6, 2 * hexes) if "prototype" in flags else max(3, math.ceil(hexes / 2))
        else:
            heat = max(3, hexes)
        heat *= 2 if build.engine == "xxl" else 1
        hexes += (2 if build.tons <= 55 else 1) if build.flagged("partial-wing") else 0
    boosted = max((int(mount.size or build.jump) for mount in build.flagged("jump-booster")), default=0)
    return max(hexes, boosted), heat


def _running_heat(build: Build) -> int:
    if build.flagged("super-cooled-myomer") or (build.engine in ("ice", "fuel_cell") and build.industrial):
        return 0
    return 6 if build.engine == "xxl" else 2


def movement(build: Build) -> Movement:
    """As BV counts it: with every booster at work."""
    shields = 0 if build.quad else sum(mount.item.id != "ISSmallShield" for mount in build.flagged("shield"))
    walk = max(0, build.walk + bool(build.flagged("tsm")) - shields)
    run = math.ceil(walk * Fraction(3 + min(2, len(build.flagged("speed-booster"))), 2))
    hardened = "hardened" in (build.armor_type, *(build.patchwork.get(leg) for leg in LEGS))
    jump, heat = _jump(build)
    return Movement(max(0, run - hardened), jump, len(build.flagged("umu")), max(heat, _running_heat(build)))


def _protected(build: Build, location: str) -> bool:
    """Whether the 'Mech would survive an explosion there."""
    listed = any(mount.location == location for mount in build.flagged("case"))
    case = build.case_in(location) or ("case" if listed or build.clan else "")
    if case == "case-ii":
        return True
    if location in SIDE_TORSOS:
        return bool(case) and build.system_slots(System.ENGINE, location) < 3
    return location in ARMS and not build.quad and (bool(case) or _protected(build, INWARD[location]))


def _penalty(build: Build, mount: Mount) -> int:
    if mount.item.is_weapon and mount.item.family.startswith("hyper-velocity"):
        return 1
    each = mount.item.bv_penalty if mount.item.explosive else int(bool(steps.capacitor_bv(build, mount)))
    return each * len(mount.positions)


def _explosives(build: Build) -> Iterator[tuple[str, Number]]:
    for mount in build.mounts:
        if (penalty := _penalty(build, mount)) and not all(_protected(build, each) for each in mount.locations):
            yield f"{mount.item.name} could explode", -penalty
    if build.flagged("blue-shield"):
        yield "Blue Shield could explode", -sum(not _protected(build, each) for each in MECH if each != "HD")


def _armored(build: Build, gyro: Fraction) -> Iterator[tuple[str, Number]]:
    for slot in (slot for slots in build.slots.values() for slot in slots if slot.armored):
        mount, bv = slot.mount, gyro if slot.system == System.GYRO else Fraction(0)
        if mount and "ppc-capacitor" in mount.item.flags and mount.linked is not None:
            mount = build.mounts[mount.linked]
        if mount:
            bv = bv_of(build, mount) + steps.capacitor_bv(build, mount)
        yield f"Armored slot, {slot.name}", bv * _ARMORED_SHARE or _ARMORED_LEAST


def _evasion(build: Build, moves: Movement) -> int:
    jumping = steps.movement_modifier(moves.jump) + 1 if moves.jump else 0
    modifier = max(steps.movement_modifier(moves.run), jumping, steps.movement_modifier(moves.underwater))
    hiding = (build.armor_type == "stealth", build.flagged("null-signature"), build.flagged("chameleon"))
    modifier += 2 * sum(map(bool, hiding))
    if build.flagged("void-signature") and modifier <= 3:
        return 4 if modifier == 3 else 3
    return modifier


def _defense(build: Build, moves: Movement) -> Worked:
    points = sum(build.structure.values())
    sort = STRUCTURES[build.structure_type][1] + (steps.BLUE_SHIELD if build.flagged("blue-shield") else 0)
    engine = _ENGINE_FACTORS[min(6, max(build.system_slots(System.ENGINE, side) for side in SIDE_TORSOS))]
    for_engine = f" × {number(engine)} for the engine" if engine != 1 else ""
    gyro = build.tonnage * (1 if build.gyro == "heavy_duty" else HALF)
    worked = (
        steps.armor(Worked("Defensive rating", BV), build)
        .plus(f"Structure: {points} points × {number(3 * HALF * sort)}{for_engine}", points * 3 * HALF * sort * engine)
        .plus("Gyro", gyro)
    )
    worked = tallied(steps.defensive_items(worked, build), [*_armored(build, gyro), *_explosives(build)])
    if worked.value < 1:
        worked = worked.plus("Raised to the least, 1", 1 - worked.value)
    return steps.for_evasion(worked, _evasion(build, moves))


def _by_facing(build: Build) -> list[Valued]:
    """Of the fixed weapons, those that face the weaker way count half."""
    weapons = steps.weapons(build)
    fixed = [each for each in weapons if not each.mount.turret and (build.quad or each.mount.location not in ARMS)]
    rear_is_weaker = sum(each.bv * (-1 if each.mount.rear else 1) for each in fixed) >= 0
    weaker = {each.mount.index for each in fixed if each.mount.rear == rear_is_weaker}
    return [each.halved("its facing") if each.mount.index in weaker else each for each in weapons]


def _heat_allowance(build: Build, moves: Movement) -> int:
    sinks = build.heat_sinks
    cooling = build.cooling + 3 * bool(build.flagged("partial-wing")) + 4 * bool(build.flagged("emergency-coolant"))
    cooling += math.ceil(Fraction(sinks * len(build.flagged("coolant-pod")), 5))
    cooling += math.ceil(Fraction(2 * sinks, 5)) if build.flagged("radical-heat-sink") else 0
    hiding = sum(heat for flag, heat in _SIGNATURES.items() if build.flagged(flag))
    return 6 + cooling - moves.heat - hiding - _STEALTH_HEAT * (build.armor_type == "stealth")


def _by_heat(weapons: list[Valued], allowance: int) -> Iterator[Valued]:
    """The best fire first. The one that reaches the allowance still counts in full."""
    heat = Fraction(0)
    for weapon in sorted(weapons, key=lambda weapon: (bool(weapon.heat), -weapon.bv, weapon.heat)):
        yield weapon if heat < allowance else weapon.halved("heat")
        heat += weapon.heat


def _weight_factor(build: Build) -> Fraction:
    myomer = Fraction("1.5" if build.flagged("tsm") else "1.15" if build.flagged("industrial-tsm") else 1)
    enhanced = {mount.location for mount in build.flagged("aes")}
    if build.quad:
        tenths = 4 * enhanced.issuperset((*ARMS, *LEGS))
    else:
        tenths = len(enhanced.intersection(ARMS)) + 2 * enhanced.issuperset(LEGS)
    return myomer * (1 + Fraction(tenths, 10))


def _offense(build: Build, moves: Movement) -> Worked:
    allowance, factor = _heat_allowance(build, moves), _weight_factor(build)
    worked = Worked("Offensive rating", BV).note(f"Weapons count in full until they have made {allowance} heat")
    worked = tallied(worked, ((each.label, each.bv) for each in _by_heat(_by_facing(build), allowance)))
    worked = steps.other_equipment(steps.ammunition(worked, build), build)
    label = f"{number(build.tonnage)} tons" + (f" × {number(factor)}" if factor != 1 else "")
    worked = worked.plus(label, build.tonnage * factor)
    worked = steps.for_speed(worked, moves.run + math.ceil(max(moves.jump, moves.underwater) / 2))
    crude = "industrial" in build.cockpit and "advanced_fire_control" not in build.features
    return scaled(worked, "No advanced fire control", Fraction("0.9") if crude else 1)


def mech_bv(build: Build) -> tuple[Worked, Worked, Worked]:
    """The BV, and its defensive and offensive ratings."""
    moves = movement(build)
    defense, offense = _defense(build, moves), _offense(build, moves)
    cockpit = Fraction("0.95") if build.flagged("drone") else COCKPITS[build.cockpit][1]
    total = scaled(steps.battle_value(defense, offense), "Its cockpit", cockpit)
    total = scaled(total, "Heat sink override kit", Fraction("1.01") if "heat_sink_kit" in build.features else 1)
    return total.rounded(), defense, offense
