"""The number that an attack needs, and the damage that it brings to the target's sheet."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from rules.refusal import Refusal
from rules.sheets import firing, heat, movement, reading
from rules.sheets.acts import Attack
from rules.sheets.layout import Form, Item, Layout, Shot, System
from rules.sheets.state import Fault, Marks, Mode, Sheet, Side, State, Table
from rules.sheets.tables import TARGET_MOVEMENT, highest
from rules.working import Worked

Few = Annotated[int, Meta(ge=0, le=99)]
Modifiers = Iterator[tuple[str, int]]

BANDS = ("Short range", "Medium range", "Long range")
ATTACKER_MOVEMENT = {None: 0, Mode.STILL: 0, Mode.WALK: 1, Mode.RUN: 2, Mode.JUMP: 3}
ANTI_MISSILE = -4
# By a word of its name: the modifier, the tons for each point of damage, and the points added.
_MELEE = {"hatchet": (-1, 5, 0), "sword": (-2, 10, 1), "retractable blade": (-2, 10, 0), "mace": (1, 4, 0)}


class Aim(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What the map says about an attack."""

    distance: Few = 1
    target_hexes: Few = 0
    # Or is a VTOL in flight.
    target_jumped: bool = False
    target_immobile: bool = False
    target_prone: bool = False
    light_woods: Few = 0
    heavy_woods: Few = 0
    partial_cover: bool = False
    # 1 for a secondary target in the front arc, and 2 for one elsewhere.
    secondary: Annotated[int, Meta(ge=0, le=2)] = 0
    other: Annotated[int, Meta(ge=-20, le=20)] = 0


def aim_at(layout: Layout, target: Sheet, distance: int) -> Aim:
    """As much as the target's own sheet says."""
    faults, states = target.marks.faults, target.states
    stopped = State.SHUTDOWN in states or State.UNCONSCIOUS in states or reading.crew_dead(target)
    immobile = stopped or Fault.IMMOBILE in faults or Fault.ENGINE in faults
    aloft = target.mode == Mode.JUMP or (layout.form == Form.VTOL and not immobile)
    return Aim(distance, min(target.hexes, 99), aloft, immobile, State.PRONE in states)


def shot_of(layout: Layout, sheet: Sheet, weapon: Item) -> Shot:
    """With the ammunition that it is ticked to fire, or else with the first that it could."""
    if fired := sheet.fired.get(weapon.key):
        return weapon.fires.get(fired.bin, weapon.fires[""])
    source = firing.loaded(layout, sheet, weapon)
    return weapon.fires.get(source.key if source else "", weapon.fires[""])


def _band(weapon: Item, shot: Shot, distance: int) -> int:
    if shot.ranges is None:
        raise Refusal(f"The {weapon.name} has no ranges on this sheet.", field="weapon")
    if distance > shot.ranges[2]:
        raise Refusal(f"The {weapon.name} reaches {shot.ranges[2]} hexes at most.", field="distance")
    return sum(distance > limit for limit in shot.ranges)


def _of_the_map(sheet: Sheet, aim: Aim) -> Modifiers:
    yield "Attacker's movement", ATTACKER_MOVEMENT[sheet.mode]
    yield "Target's movement", highest(TARGET_MOVEMENT, aim.target_hexes) + aim.target_jumped
    yield "Target immobile", -4 * aim.target_immobile
    yield "Target prone", aim.target_prone * (-2 if aim.distance <= 1 else 1)
    yield "Woods", aim.light_woods + 2 * aim.heavy_woods
    yield "Partial cover", int(aim.partial_cover)
    yield "Secondary target", aim.secondary
    yield "Other", aim.other


def _arm_hits(layout: Layout, marks: Marks, arm: str) -> int:
    return sum(reading.hits_on(layout, marks, each, arm) for each in (System.UPPER_ARM, System.LOWER_ARM))


def _of_the_attacker(layout: Layout, sheet: Sheet, weapon: Item) -> Modifiers:
    marks, states = reading.firing_marks(sheet), sheet.states
    if State.PRONE in states:
        sound = len(movement.legs_left(layout, marks)) == 4 and not movement.leg_damage(layout, marks)[0]
        yield "Attacker prone", 0 if sound else 2
    yield "Heat", heat.to_hit_modifier(sheet.heat)
    yield "Sensors", 2 * reading.hits_on(layout, marks, System.SENSORS) + marks.faults.get(Fault.SENSORS, 0)
    if reading.hits_on(layout, marks, System.SHOULDER, weapon.location):
        yield "Shoulder", 4
    else:
        yield "Arm actuators", _arm_hits(layout, marks, weapon.location)
    yield "Stabilizer", ATTACKER_MOVEMENT[sheet.mode] * (f"stabilizer:{weapon.location}" in marks.faults)
    yield "Flight stabilizer", int(Fault.FLIGHT_STABILIZER in marks.faults)
    yield "Crew hit", int(State.COMMANDER in states or State.COPILOT in states)


def _summed(title: str, skill: tuple[str, int], *modifiers: tuple[str, int]) -> Worked:
    worked = Worked(title).plus(*skill)
    for label, amount in modifiers:
        worked = worked.plus(label, amount) if amount else worked
    return worked


def to_hit(layout: Layout, sheet: Sheet, weapon_key: str, aim: Aim) -> Worked:
    weapon = firing.weapon_called(layout, weapon_key)
    shot = shot_of(layout, sheet, weapon)
    band = _band(weapon, shot, aim.distance)
    guided = "direct-fire" in weapon.flags and not (any(shot.rack) and "lb-x" in weapon.flags)
    computer = guided and bool(reading.working(layout, reading.firing_marks(sheet), "targeting-computer"))
    return _summed(
        f"To hit with the {weapon.name}",
        ("Gunnery", sheet.gunnery),
        (BANDS[band], 2 * band),
        ("Minimum range", shot.minimum - aim.distance + 1 if shot.minimum and aim.distance <= shot.minimum else 0),
        *_of_the_map(sheet, aim),
        *_of_the_attacker(layout, sheet, weapon),
        ("Weapon", shot.to_hit[band]),
        ("Targeting computer", -computer),
    )


def attack_of(
    layout: Layout, sheet: Sheet, weapon_key: str, distance: int, side: Side = Side.FRONT, modifier: int = 0
) -> Attack:
    """What a hit does, as an act for the target's sheet. `modifier` is for the cluster roll, as `ANTI_MISSILE` is."""
    weapon = firing.weapon_called(layout, weapon_key)
    shot = shot_of(layout, sheet, weapon)
    band = _band(weapon, shot, distance)
    damage, rack = shot.damage[band], shot.rack[band]
    if not damage:
        raise Refusal(f"The {weapon.name} does no damage that a sheet can mark.", field="weapon")
    if (shots := sheet.fired[weapon.key].shots if weapon.key in sheet.fired else 1) > 1:
        return Attack(damage, side, rack=shots, group=damage)
    if "streak" in weapon.flags:
        return Attack(damage * (rack or 1), side, group=shot.group)
    guidance = layout.items.get(weapon.guided_by)
    bonus = shot.guided if guidance and reading.works(layout, reading.firing_marks(sheet), guidance) else 0
    total = max(min(shot.cluster_modifier[band] + bonus + modifier, 12), -12)
    return Attack(damage, side, rack=rack, group=shot.group, modifier=total) if rack else Attack(damage, side)


def jams_on(weapon: Item, shots: int) -> int:
    """The highest to-hit roll that jams an ultra or rotary autocannon, or 0."""
    return highest({2: 2, 4: 3, 6: 4}, shots) if weapon.most_shots > 1 else 0


@dataclass(frozen=True)
class Blow:
    """A physical attack that a 'Mech can make as it stands."""

    key: str
    name: str
    modifier: int
    damage: int
    table: Table

    def to_hit(self, sheet: Sheet, aim: Aim) -> Worked:
        return _summed(self.name, ("Piloting", sheet.piloting), ("Attack", self.modifier), *_of_the_map(sheet, aim))

    def attack(self, side: Side = Side.FRONT) -> Attack:
        return Attack(self.damage, side, self.table)


def _arm_blows(layout: Layout, marks: Marks, arm: str, strength: int) -> Iterator[Blow]:
    def lacks(system: System) -> bool:
        slots = [slot for slot in layout.systems[system] if slot.location == arm]
        return not slots or reading.slot_out(layout, marks, slots[0])

    if lacks(System.SHOULDER):
        return
    weak = lacks(System.UPPER_ARM) + lacks(System.LOWER_ARM)
    # A missing lower arm already counts for the hand that it would carry.
    no_hand = lacks(System.HAND) and any(slot.location == arm for slot in layout.systems[System.LOWER_ARM])
    damage = max(math.ceil(layout.tons / 10) * strength // 2**weak, 1)
    yield Blow(f"punch:{arm}", f"Punch, {layout.locations[arm].name}", 2 * weak + no_hand, damage, Table.PUNCH)
    for item in reading.working(layout, marks, "melee"):
        if item.location == arm and (figures := _MELEE.get(item.name.lower())):
            modifier, tons, extra = figures
            damage = (math.ceil(layout.tons / tons) + extra) * strength
            yield Blow(item.key, item.name, modifier + 2 * weak, damage, Table.SHOT)


def blows(layout: Layout, sheet: Sheet) -> list[Blow]:
    if layout.form not in (Form.BIPED, Form.QUAD) or State.PRONE in sheet.states:
        return []
    marks, strength = reading.firing_marks(sheet), 1 + heat.tsm_active(layout, sheet)
    if reading.knocked_out(layout, marks) or State.SHUTDOWN in sheet.states or firing.unmanned(sheet):
        return []
    found = [blow for arm in ("la", "ra") for blow in _arm_blows(layout, marks, arm, strength)]
    if len(movement.legs_left(layout, marks)) < len(layout.legs) or movement.leg_damage(layout, marks)[0]:
        return found
    for leg in layout.legs:
        upper, lower, foot = (reading.hits_on(layout, marks, each, leg) for each in movement.LEG_ACTUATORS)
        damage = max(layout.tons // 5 * strength // 2 ** (upper + lower), 1)
        name = f"Kick, {layout.locations[leg].name}"
        found.append(Blow(f"kick:{leg}", name, -2 + 2 * (upper + lower) + foot, damage, Table.KICK))
    return found
