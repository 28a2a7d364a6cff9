"""A sheet's layout, from a build."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from rules.builds import locations as places
from rules.builds import slots as built_slots
from rules.builds.build import Build
from rules.builds.equipment import Equipment
from rules.builds.mounts import Mount, Position
from rules.chaos.crippling import Place
from rules.names import listed
from rules.sheets.layout import Form, Item, Layout, Location, Shot, Slot, System
from rules.units import Kind, RulesLevel

_FORMS = {"biped": Form.BIPED, "quad": Form.QUAD, "vehicle": Form.GROUND, "vtol": Form.VTOL}
_SYSTEMS = {built_slots.System[each.name]: each for each in System}
_PLACES = {"HD": Place.HEAD, "CT": Place.CORE, "RT": Place.SIDE, "LT": Place.SIDE, "RA": Place.ARM, "LA": Place.ARM}
_QUAD_LEGS = {"RA": "FRL", "LA": "FLL", "RL": "RRL", "LL": "RLL"}
_CASE = {"": 0, "case": 1, "case-ii": 2}
_NONE = (0, 0, 0)

# Families of ammunition, for the price of rearming. The others are Standard.
_INTRODUCTORY = ("ac", "lrm", "srm", "lrm-torpedo", "srm-torpedo", "mg", "vehicle-flamer")
_ADVANCED = (
    *("lrm-streak", "exlrm", "nlrm", "tbolt-5", "tbolt-10", "tbolt-15", "tbolt-20", "hyper-velocity", "pac", "sbgauss"),
    *("igauss-heavy", "arrow-iv", "long-tom", "sniper", "thumper", "long-tom-cannon", "sniper-cannon"),
    *("thumper-cannon", "mek-mortar", "chemical-laser", "heavy-flamer", "fluid-gun", "cruise-missile"),
)
# What guides a launcher: the ammunition that it needs, and what it adds to the cluster roll.
_GUIDANCE = {"artemis-iv": ("artemis-capable-ammo", 2), "artemis-v": ("artemis-v-capable-ammo", 3), "apollo": ("", -1)}

_SPECIAL_ARMOR = (
    *("reactive", "reflective", "hardened", "ferro_lamellor", "ballistic_reinforced", "heat_dissipating"),
    *("impact_resistant", "anti_penetrative_ablation", "commercial"),
)
_SPECIAL_STRUCTURE = ("composite", "reinforced")
_NOT_PLAYED = (
    *("shield", "modular-armor", "partial-wing", "coolant-pod", "radical-heat-sink", "emergency-coolant", "aes"),
    *("ppc-capacitor", "laser-insulator", "pulse-module", "harjel-ii", "harjel-iii", "blue-shield", "chameleon"),
    *("null-signature", "void-signature", "mg-array", "jump-booster", "umu", "super-cooled-myomer"),
)


def slot_key(position: Position) -> str:
    return f"{position[0].lower()}:{position[1] + 1}"


def ammunition_level(item: Equipment) -> RulesLevel:
    family = item.family.partition(":")[0]
    if family in _ADVANCED:
        return RulesLevel.ADVANCED
    special = item.tech == "clan" or any(flag.endswith("-capable-ammo") for flag in item.flags)
    return RulesLevel.INTRODUCTORY if family in _INTRODUCTORY and not special else RulesLevel.STANDARD


def _shot(weapon: Equipment, ammunition: Equipment, guide: Mount | None) -> Shot:
    """For a weapon's own figures, it stands in for its ammunition."""
    ranges, family = ammunition.ranges or weapon.ranges, weapon.family.partition(":")[0]
    rack = (ammunition.rack or weapon.rack) if "cluster" in weapon.flags | ammunition.flags else None
    needs, bonus = next(_GUIDANCE[flag] for flag in guide.item.flags if flag in _GUIDANCE) if guide else ("", 0)
    return Shot(
        damage=ammunition.damage or weapon.damage or _NONE,
        ranges=(ranges.short, ranges.medium, ranges.long) if ranges else None,
        minimum=ranges.minimum if ranges else 0,
        to_hit=ammunition.to_hit or weapon.to_hit or _NONE,
        rack=rack or _NONE,
        group=ammunition.group or weapon.group or 0,
        cluster_modifier={"atm": (2, 2, 2), "hag": (2, 0, -2)}.get(family, _NONE),
        guided=bonus if not needs or needs in ammunition.flags else 0,
    )


def _item(build: Build, mount: Mount) -> Item:
    row, keys = mount.item, tuple(map(slot_key, mount.positions))
    item = Item(keys[0], mount.name, mount.location.lower(), keys, row.flags, row.id, mount.rear)
    item = replace(item, family=row.family, explosion=row.explosion)
    if row.is_ammunition:
        return replace(item, shots=row.shots, tons=row.tons or item.tons, level=ammunition_level(row))
    if not row.is_weapon:
        return item
    guide = next((each for each in build.attached(mount) if not each.item.flags.isdisjoint(_GUIDANCE)), None)
    bins = build.bins_for(mount) if row.family else ()
    return replace(
        item,
        weapon=True,
        heat=row.heat,
        # An array has its guns' family, and fires nothing of its own.
        family="" if "mg-array" in row.flags else row.family,
        shots=int("one-shot" in row.flags),
        guided_by=slot_key(guide.positions[0]) if guide else "",
        fires={"": _shot(row, row, guide)}
        | {slot_key(each.positions[0]): _shot(row, each.item, guide) for each in bins},
    )


def _mech_slots(build: Build, key: str) -> Iterator[Slot]:
    for number, slot in enumerate(build.slots.get(key, ()), 1):
        system = _SYSTEMS.get(slot.system) if slot.system else None
        item = slot_key(slot.mount.positions[0]) if slot.mount else ""
        yield Slot(key.lower(), number, slot.name, system, item, 0 if slot.roll_again else 1 + slot.armored)


def mech_location(key: str, structure: int, armor: Mapping[str, int], *, quad: bool = False) -> Location:
    """With nothing in it. `key` and `armor` are as a build has them."""
    limb = key in places.ARMS or key in places.LEGS
    return Location(
        key.lower(),
        places.location_name(key, quad=quad),
        _QUAD_LEGS[key] if quad and limb else key,
        Place.LEG if quad and limb else _PLACES.get(key, Place.LEG),
        armor.get(key, 0),
        structure,
        rear=armor.get(places.REAR[key], 0) if key in places.REAR else None,
        inward=places.INWARD.get(key, "").lower(),
        carries={"RT": "ra", "LT": "la"}.get(key, ""),
    )


def _mech_locations(build: Build) -> Iterator[Location]:
    for key, structure in build.structure.items():
        bare = mech_location(key, structure, build.armor, quad=build.quad)
        yield replace(bare, slots=tuple(_mech_slots(build, key)), case=_CASE[build.case_in(key)])


def _vehicle_locations(build: Build) -> Iterator[Location]:
    case = _CASE[build.case_in("body")]
    struck = build.armor.keys() & {*places.SIDES, *places.TURRETS, "rotor"}
    for key in sorted({*build.locations, *(mount.location for mount in build.mounts)}, key=places.in_order):
        held = (mount for mount in build.mounts if mount.location == key)
        slots = tuple(Slot(key, each.positions[0][1] + 1, each.name, item=slot_key(each.positions[0])) for each in held)
        name, place = build.location_name(key), Place.ROTOR if key == "rotor" else Place.FACING
        points = (build.armor[key], build.structure[key]) if key in struck else (0, 0)
        yield Location(key, name, name.title(), place, *points, slots=slots, case=case)


def _cautions(build: Build) -> Iterator[str]:
    yield from build.faults
    armors = (each for each in dict.fromkeys((build.armor_type, *build.patchwork.values())) if each in _SPECIAL_ARMOR)
    special = [f"{each.replace('_', '-')} armor" for each in armors]
    special += [f"{build.structure_type} structure"] * (build.structure_type in _SPECIAL_STRUCTURE)
    if special:
        yield f"Damage is marked as you enter it. Allow for its {listed(special)} yourself."
    if gear := dict.fromkeys(mount.item.name for flag in _NOT_PLAYED for mount in build.flagged(flag)):
        yield f"The sheet does not apply the special rules of its {listed(gear)}."


@lru_cache(maxsize=512)
def troop_layout(kind: str, troopers: int, armor: int | None = None) -> Layout:
    """`armor` is each suit's, if that is known."""
    if kind == Kind.INFANTRY:
        platoon = Location("troopers", "troopers", "Troopers", Place.FACING, 0, troopers)
        caution = "Enter the troopers lost. The sheet does not convert a weapon's damage."
        return Layout(Form.INFANTRY, {platoon.key: platoon}, cautions=(caution,))
    points = 1 if armor is None else armor
    suits = (Location(f"t{n}", f"suit {n}", str(n), Place.FACING, points, 1) for n in range(1, troopers + 1))
    cautions = ("Its armor is not known. One mark damages a suit, and a second destroys it.",) * (armor is None)
    return Layout(Form.BATTLE_ARMOR, {suit.key: suit for suit in suits}, stepwise=armor is None, cautions=cautions)


@lru_cache(maxsize=200)
def layout_of(build: Build) -> Layout | None:
    """None for a unit that has no sheet, and keeps a damage level alone."""
    if build.kind in (Kind.INFANTRY, Kind.BATTLE_ARMOR) and build.troopers:
        troops = troop_layout(build.kind, build.troopers, build.armor.get("trooper"))
        return replace(troops, walk=build.walk, jump=build.jump)
    if not build.diagram:
        return None
    locations = _mech_locations(build) if build.is_mech else _vehicle_locations(build)
    items = (_item(build, mount) for mount in build.mounts)
    return Layout(
        _FORMS[build.diagram],
        {location.key: location for location in locations},
        {item.key: item for item in items},
        tons=int(build.tons),
        walk=build.walk,
        jump=build.jump,
        cooling=build.cooling if build.is_mech else 0,
        engine=build.engine,
        gyro=build.gyro,
        motive="" if build.is_mech else build.config,
        small_cockpit=build.cockpit.startswith("small"),
        industrial=build.is_mech and build.industrial,
        carrier=bool(build.transporters) or any(mount.item.name == "Cargo" for mount in build.mounts),
        cautions=tuple(_cautions(build)),
    )
