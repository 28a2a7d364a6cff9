"""The chance to hit: a die succeeds at or under it."""

from dataclasses import dataclass
from enum import StrEnum

from rules.ambush.weapons import Armor, Weapon
from rules.names import count
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.working import Mark, Worked

TERRAINS = {
    "clear": "Open: clear, sand, stream, bridge, road, ford, air",
    "cover": "Cover",
    "brush": "Brush",
    "rough": "Rough",
    "rubble": "Rubble or crater",
    "woods": "Woods",
    "wall": "Behind a wall",
    "interior_far": "Indoors, through a distant aperture",
    "interior_near": "Indoors, through an adjacent aperture or none",
}


class Target(StrEnum):
    STANDING = "standing"
    CROUCHING = "crouching"
    PRONE = "prone"
    SMALL_VEHICLE = "small_vehicle"
    LARGE_VEHICLE = "large_vehicle"
    # The wall itself, and not someone behind it.
    WALL = "wall"

    @property
    def label(self) -> str:
        return f"{self} soldier" if self in STANCES else self.replace("_", " ")


STANCES = (Target.STANDING, Target.CROUCHING, Target.PRONE)
VEHICLES = (Target.SMALL_VEHICLE, Target.LARGE_VEHICLE)


@dataclass(frozen=True)
class Aim:
    """What the players see on their map. Each kind of attack reads only what bears on it."""

    hexes: int = 0
    terrain: str = "clear"
    target: Target = Target.STANDING
    snap: bool = False
    smoke: int = 0
    hexes_flown: int = 0
    beside_vehicle: bool = False
    in_small_vehicle: bool = False
    distortion: bool = False
    far_aperture: bool = False
    unseen: bool = False
    charge: bool = False
    # Whatever else the table agrees on.
    other: int = 0


def _add(rules: Ruleset, worked: Worked, key: str, label: str, times: int = 1) -> Worked:
    figure = rules[f"ambush.{key}"]
    return worked.plus(label, int(figure) * times, figure.mark) if times else worked


def _with_skill(worked: Worked, skill: int, label: str = "Weapon skill") -> Worked:
    return worked.plus(label, skill, Mark.PRINTED) if skill else worked


def _finished(worked: Worked, aim: Aim) -> Worked:
    return worked.plus("Agreed at the table", aim.other) if aim.other else worked


def reach(rules: Ruleset, weapon: Weapon) -> tuple[int, int, int | None]:
    """The last hex of short, medium and long range."""
    row = weapon.family.value if weapon.lobbed else weapon.key
    short, medium, long = (rules.figures.get(f"ambush.range.{band}.{row}") for band in ("short", "medium", "long"))
    return int(short or 0), int(medium or 0), None if long is None else int(long)


def base_chance(rules: Ruleset, weapon: Weapon, hexes: int) -> Worked:
    if not weapon.gun and not weapon.lobbed:
        raise Refusal(f"A {weapon} is for assaults, and cannot be fired.", field="weapon")
    short, medium, long = reach(rules, weapon)
    if long is not None and hexes > long:
        raise Refusal(f"The {weapon} reaches {count(long, 'hex', 'hexes')} at most.", field="hexes")
    if hexes < 2:
        band, label = ("adjacent", "Adjacent hex") if hexes else ("same_hex", "Same hex")
    else:
        band = "short" if hexes <= short else "medium" if hexes <= medium else "long"
        label = f"{band.title()} range, {hexes} hexes"
    return _add(rules, Worked("Hit chance"), f"base_chance.{band}", label)


def _with_terrain(rules: Ruleset, worked: Worked, aim: Aim) -> Worked:
    if aim.target == Target.WALL:
        return _add(rules, worked, "fire.at_a_wall", "Firing at a wall, whatever the terrain")
    sheltered = aim.beside_vehicle and aim.terrain == "clear" and aim.target in STANCES
    terrain = "cover" if sheltered else aim.terrain
    place = "Cover from a vehicle" if sheltered else TERRAINS[terrain].partition(":")[0]
    if f"ambush.terrain.{aim.target}.{terrain}" not in rules:
        raise Refusal(f"The chart allows no shot at a {aim.target.label} there ({place.lower()}).", field="terrain")
    return _add(rules, worked, f"terrain.{aim.target}.{terrain}", f"{place}: {aim.target.label}")


def fire_chance(
    rules: Ruleset,
    weapon: Weapon,
    aim: Aim,
    *,
    skill: int = 0,
    wounded: bool = False,
    autoranger: bool = False,
    active_targets: int = 1,
) -> Worked:
    """For a gun. `active_targets` counts those in the target's hex."""
    worked = _with_skill(_with_terrain(rules, base_chance(rules, weapon, aim.hexes), aim), skill)
    crowd = max(active_targets - 1, 0) * weapon.automatic
    for key, label, times in (
        ("each_extra_target", f"Automatic fire at {active_targets} active targets", crowd),
        ("autoranger", "Autoranger Display", autoranger),
        ("wounded", "The firer is wounded", wounded),
        ("each_hex_of_smoke", f"{count(aim.smoke, 'hex', 'hexes')} of smoke", aim.smoke),
        ("each_hex_flown", f"The target flew {count(aim.hexes_flown, 'hex', 'hexes')}", aim.hexes_flown),
        ("snap", "Snap fire", aim.snap),
        ("in_small_vehicle", "In a small vehicle", aim.in_small_vehicle),
        ("distortion", "Distortion field", aim.distortion),
    ):
        worked = _add(rules, worked, f"fire.{key}", label, times)
    return _finished(worked, aim)


def throw_chance(
    rules: Ruleset, weapon: Weapon, aim: Aim, *, skill: int = 0, wounded: bool = False, support_autoranger: bool = False
) -> Worked:
    """For a grenade or a missile, which is aimed at a hex: terrain and stance do not count."""
    worked = _with_skill(base_chance(rules, weapon, aim.hexes), skill)
    worked = _add(rules, worked, "throw.wounded", "The soldier is wounded", wounded)
    worked = _add(rules, worked, "throw.far_aperture", "Through a distant aperture", aim.far_aperture)
    if aim.unseen and support_autoranger:
        worked = worked.note("The Support Autoranger makes up for a hex out of sight", Mark.PRINTED)
    else:
        worked = _add(rules, worked, "throw.unseen_hex", "Into a hex out of sight", aim.unseen)
    return _finished(worked, aim)


def assault_chance(
    rules: Ruleset,
    aim: Aim,
    *,
    attacker_skill: int = 0,
    defender_skill: int = 0,
    attacker_armor: Armor = Armor.NONE,
    defender_armor: Armor = Armor.NONE,
    wounded: bool = False,
    defender_shaken: bool = False,
) -> Worked:
    """A shaken defender is one who is panicked, wounded or unaware."""
    worked = _add(rules, Worked("Hit chance"), "base_chance.assault", "Assault")
    worked = _with_skill(worked, attacker_skill, "Attacker's weapon skill")
    if defender_skill < 0:
        worked = worked.note("The defender's weapon skill counts only if it is positive", Mark.PRINTED)
    elif defender_skill and defender_shaken:
        worked = worked.note("A panicked, wounded or unaware defender's skill does not count", Mark.PRINTED)
    else:
        worked = _with_skill(worked, -defender_skill, "Defender's weapon skill")
    for armor, whose, sign in ((attacker_armor, "Attacker", 1), (defender_armor, "Defender", -1)):
        if f"ambush.assault.{armor}" in rules:
            worked = _add(rules, worked, f"assault.{armor}", f"{whose} in {armor.label}", sign)
    worked = _add(rules, worked, "assault.wounded", "The attacker is wounded", wounded)
    return _finished(_add(rules, worked, "assault.charge", "Charge", aim.charge), aim)
