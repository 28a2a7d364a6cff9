"""The steps of Battle Value that 'Mechs and vehicles share. Each takes the working so far, and adds to it."""

import bisect
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.builds.build import Build
from rules.builds.construction import ARMOR, armor_type_in
from rules.builds.formulas import bv_of
from rules.builds.locations import ARMS
from rules.builds.mounts import Mount
from rules.working import Mark, Number, Step, Worked, number

BV = "BV"
HALF = Fraction(1, 2)
# The fewest hexes for each target movement modifier from +1.
_HEXES = (3, 5, 7, 10, 18, 25)
_CAPACITORS = {"Light PPC": 44, "PPC": 88, "Heavy PPC": 53, "ISSNPPC": 87, "ISERPPC": 114, "CLERPPC": 136}
_CAPACITOR_HEAT = 5
_ATTACHED_FACTORS = {
    "artemis-iv": Fraction("1.2"),
    "artemis-v": Fraction("1.3"),
    "apollo": Fraction("1.15"),
    "pulse-module": Fraction("1.15"),
}
_HARJEL = {"harjel-ii": Fraction("1.1"), "harjel-iii": Fraction("1.2")}
_MODULAR_POINTS = 10
_QUARTER_MORE = Fraction(5, 4)
BLUE_SHIELD = Fraction(1, 5)


@dataclass(frozen=True)
class Valued:
    """A weapon, with all that changes its worth."""

    mount: Mount
    label: str
    bv: Fraction
    heat: Fraction

    def halved(self, why: str) -> "Valued":
        return replace(self, label=f"{self.label}, halved for {why}", bv=self.bv / 2)


def tallied(worked: Worked, lines: Iterable[tuple[str, Number]]) -> Worked:
    """Lines that are alike become one, and those worth nothing are left out."""
    steps = (
        Step(f"{many} × {label}" if many > 1 else label, Fraction(many * amount))
        for (label, amount), many in Counter(lines).items()
        if amount
    )
    return replace(worked, steps=(*worked.steps, *steps))


def scaled(worked: Worked, label: str, factor: Number) -> Worked:
    return worked if factor == 1 else worked.times(label, factor)


def movement_modifier(hexes: int) -> int:
    return bisect.bisect_right(_HEXES, hexes)


def for_evasion(worked: Worked, modifier: int) -> Worked:
    return scaled(worked, f"Target modifier +{modifier}", 1 + Fraction(modifier, 10))


def for_speed(worked: Worked, speed: int) -> Worked:
    return scaled(worked, f"Speed {speed}", Fraction(round(100 * (1 + (speed - 5) / 10) ** 1.2), 100))


def armor(worked: Worked, build: Build) -> Worked:
    points: Counter[Fraction] = Counter()
    shield = BLUE_SHIELD if build.flagged("blue-shield") else 0
    for face, held in build.armor.items():
        location = face[:2] if build.is_mech else face
        factor = ARMOR[armor_type_in(build, face)].bv_factor + shield
        for flag, more in _HARJEL.items():
            factor *= more if any(mount.location == location for mount in build.flagged(flag)) else 1
        modular = sum(mount.location == face for mount in build.flagged("modular-armor"))
        twice = location == "CT" and build.cockpit == "torso_mounted"
        points[factor] += held * (2 if twice else 1) + _MODULAR_POINTS * modular
    for factor, held in points.items():
        each = Fraction(5, 2) * factor
        worked = worked.plus(f"Armor: {held} points × {number(each)}", held * each)
    return worked


def defensive_items(worked: Worked, build: Build) -> Worked:
    items = [mount for mount in build.flagged("defensive") if not mount.item.is_ammunition]
    worked = tallied(worked, ((mount.item.name, bv_of(build, mount)) for mount in items))
    systems = [mount.item for mount in build.flagged("ams") if mount.item.family]
    rounds = sum(each.item.bv or 0 for each in build.bins if any(each.item.family == ams.family for ams in systems))
    return tallied(worked, [("Anti-missile ammunition", min(rounds, sum(ams.bv or 0 for ams in systems)))])


def enhanced(build: Build, mount: Mount) -> bool:
    """Whether an actuator enhancement system steadies the arm that holds it."""
    in_arm = mount.location in ARMS and not build.quad
    return in_arm and any(aes.location == mount.location for aes in build.flagged("aes"))


def capacitor_bv(build: Build, weapon: Mount) -> int:
    charged = any(each.linked == weapon.index for each in build.flagged("ppc-capacitor"))
    return _CAPACITORS.get(weapon.item.id, 0) if charged else 0


def _valued(build: Build, mount: Mount) -> Valued:
    bv, heat, aids = bv_of(build, mount), mount.item.bv_heat, []
    if enhanced(build, mount):
        bv, aids = bv * _QUARTER_MORE, ["AES"]
    bv += capacitor_bv(build, mount)
    for each in build.attached(mount):
        flags = each.item.flags
        aids += [] if each.item.is_weapon else [each.item.name]
        for flag in flags & _ATTACHED_FACTORS.keys():
            bv *= _ATTACHED_FACTORS[flag]
        heat += _CAPACITOR_HEAT * ("ppc-capacitor" in flags) + 2 * ("pulse-module" in flags)
        heat = max(heat - 1, Fraction(1)) if "laser-insulator" in flags else heat
    if "direct-fire" in mount.item.flags and build.flagged("targeting-computer"):
        bv, aids = bv * _QUARTER_MORE, [*aids, "targeting computer"]
    if build.flagged("drone"):
        bv *= Fraction(4, 5)
    return Valued(mount, f"{mount.name} with {' and '.join(aids)}" if aids else mount.name, bv, heat)


def weapons(build: Build) -> list[Valued]:
    """Those that count on the offensive side."""
    found = (_valued(build, mount) for mount in build.weapons if "defensive" not in mount.item.flags)
    return [weapon for weapon in found if weapon.bv]


def ammunition(worked: Worked, build: Build) -> Worked:
    """A family's ammunition is worth no more than its weapons."""
    caps: dict[str, Fraction] = {}
    names: dict[str, str] = {}
    for item in (mount.item for mount in build.weapons):
        if item.family and item.flags.isdisjoint(("one-shot", "mg-array", "defensive")):
            caps[item.family] = caps.get(item.family, Fraction(0)) + (item.bv or 0)
            names.setdefault(item.family, item.name)
    for family, cap in caps.items():
        if bv := sum(mount.item.bv or 0 for mount in build.bins if mount.item.family == family):
            limited = ", held to the weapons' own BV" if bv > cap else ""
            worked = worked.plus(f"{names[family]} ammunition{limited}", min(bv, cap))
    return worked


def other_equipment(worked: Worked, build: Build) -> Worked:
    lines = (
        (mount.item.name, bv_of(build, mount) * (_QUARTER_MORE if enhanced(build, mount) else 1))
        for mount in build.mounts
        if mount.item.bv != 0 and mount.item.category == "equipment" and "defensive" not in mount.item.flags
    )
    return tallied(worked, lines)


def battle_value(defense: Worked, offense: Worked) -> Worked:
    """Not yet rounded."""
    steps = tuple(Step(part.title, part.value, Mark.DERIVED) for part in (defense, offense))
    return Worked("Battle Value", BV, steps)
