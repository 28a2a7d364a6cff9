"""What a 'Mech or a combat vehicle costs in C-bills, with its ammunition."""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from rules.builds import construction
from rules.builds.build import Build
from rules.builds.bv_steps import scaled, tallied
from rules.builds.construction import ARMOR, COCKPITS, ENGINES, GYROS, STRUCTURES, half_tons
from rules.builds.formulas import price_of, tons_of
from rules.builds.slots import System
from rules.working import Number, Worked, number

Lines = Iterator[tuple[str, Number]]

# For each ton of the 'Mech.
_MYOMERS = {"tsm": 16_000, "industrial-tsm": 12_000, "super-cooled-myomer": 10_000}
_ACTUATORS = {System.HIP: 350, System.UPPER_ARM: 100, System.LOWER_ARM: 50, System.HAND: 80}
_REPUTATIONS = {"good_rep_1": Fraction("1.1"), "good_rep_2": Fraction("1.25")}
# By motive type: the price of a ton of lift gear, and the tonnage at which the whole price doubles.
_MOTIVE = {"tracked": (0, 100), "wheeled": (0, 200), "hover": (20_000, 50), "vtol": (40_000, 30), "wige": (20_000, 25)}
_MODIFICATIONS = {
    "ISFlotationHull": Fraction("1.25"),
    "Environmental Sealing": Fraction("1.25"),
    "ISOffRoadChassis": Fraction("1.2"),
}
_SEATS = {"standardseats": 100, "pillionseats": 10}
_TRANSPORTER = re.compile(r"(\w+):([0-9]{1,6}(?:\.[0-9]{1,6})?)(?::([0-9]{1,3}))?")
_OMNI = Fraction("1.25")
_SINK, _DOUBLE_SINK, _CASE = 2_000, 6_000, 50_000


def _engine(build: Build) -> Lines:
    rating = construction.engine_rating(build) or 0
    yield f"Engine, rated {rating}", ENGINES[build.engine].price * rating * build.tonnage / 75 * (1 + (rating > 400))


def _armor(build: Build) -> Lines:
    points: Counter[str] = Counter()
    for face, held in build.armor.items():
        points[construction.armor_type_in(build, face)] += held
    for kind, held in points.items():
        tons = construction.armor_tons(held, kind, clan=build.clan_armor)
        yield f"Armor: {number(tons)} tons", tons * ARMOR[kind].price_a_ton


def _items(build: Build) -> Lines:
    yield from ((mount.item.name, price_of(build, mount)) for mount in build.mounts)
    if build.clan:
        explosives = [each for each in build.flagged("explosive") if build.is_mech or each.linked is None]
        holding = {location for mount in explosives for location in mount.locations}
        yield from [("Built-in CASE", _CASE)] * (len(holding) - len(build.flagged("case")))


def _jumping(build: Build) -> Lines:
    if jets := build.flagged("jump-jet"):
        improved = "improved" in jets[0].item.flags and "prototype" not in jets[0].item.flags
        yield "Jump jets", (build.jump or len(jets)) ** 2 * build.tonnage * (500 if improved else 200)
    yield "UMUs", len(build.flagged("umu")) ** 2 * build.tonnage * 200
    for booster in build.flagged("jump-booster"):
        yield "Jump booster", (booster.size or build.jump) ** 2 * build.tonnage * 150


def _mech_parts(build: Build) -> Lines:
    tons = build.tonnage
    upgraded = "industrial" in build.cockpit and "advanced_fire_control" in build.features
    yield "Cockpit", COCKPITS["standard" if upgraded else build.cockpit][0]
    yield "Life support and sensors", 50_000 + 2_000 * tons
    yield "Myomer", tons * next((price for flag, price in _MYOMERS.items() if build.flagged(flag)), 2_000)
    yield "Structure", tons * STRUCTURES[build.structure_type][0]
    yield "Actuators", tons * sum(price * build.system_slots(system) for system, price in _ACTUATORS.items())
    yield from _engine(build)
    yield "Gyro", ceil(build.walk * tons / 100) * GYROS[build.gyro]
    yield from _jumping(build)
    if build.sink_type in ("double", "laser"):
        yield "Heat sinks", _DOUBLE_SINK * build.heat_sinks
    else:
        # The published prices of IndustrialMechs take off those that they lack.
        yield f"Heat sinks {'beyond' if build.heat_sinks > 10 else 'short of'} ten", _SINK * (build.heat_sinks - 10)
    yield from _armor(build)
    yield from _items(build)
    yield "Full-head ejection", 1_725_000 * ("full_head_ejection" in build.features)
    for slot in (slot for slots in build.slots.values() for slot in slots if slot.armored):
        if slot.system or (slot.mount and (slot.mount.item.is_weapon or slot.mount.item.cost is None)):
            yield "Armored slot", 150_000


def mech_cost(build: Build) -> Worked:
    worked = tallied(Worked("Cost", "C-bills"), _mech_parts(build))
    worked = scaled(worked, "A good reputation", max(_REPUTATIONS.get(quirk, 1) for quirk in ("", *build.quirks)))
    worked = scaled(worked, "An OmniMech", _OMNI if build.omni else 1)
    return worked.times("Its tonnage", 1 + build.tonnage / (400 if build.industrial else 100)).rounded()


def _transporters(build: Build) -> Lines:
    for found in filter(None, (_TRANSPORTER.match(text.lower()) for text in build.transporters)):
        sort, size, doors = found.groups()
        if sort in _SEATS:
            yield "Seats", _SEATS[sort] * Fraction(size)
        elif sort.endswith("bay"):
            yield "Bay doors", 1_000 * int(doors or 0)


def _vehicle_parts(build: Build) -> Lines:
    tons, hot, capacitors = build.tonnage, build.flagged("vehicle-heat"), build.flagged("ppc-capacitor")
    yield from _engine(build)
    yield "Structure", 10_000 * half_tons(tons / 10)
    yield "Controls", 0 if "no_controls" in build.features else 10_000 * half_tons(tons / 20)
    yield from _armor(build)
    heat = sum(mount.item.heat for mount in hot) + 5 * len(capacitors) + 10 * (build.armor_type == "stealth")
    yield "Heat sinks", _SINK * max(0, heat - ENGINES[build.engine].free_sinks)
    if build.engine in ("ice", "fuel_cell", "none"):
        yield "Power amplifier", 20_000 * half_tons(tons_of(hot) / 10)
    yield "Turret", 5_000 * half_tons(tons_of(each for each in (*build.weapons, *capacitors) if each.turret) / 10)
    yield "Lift gear", _MOTIVE[build.config][0] * half_tons(tons / 10)
    yield from _items(build)
    yield from _transporters(build)


def vehicle_cost(build: Build) -> Worked:
    worked = tallied(Worked("Cost", "C-bills"), _vehicle_parts(build))
    worked = worked.times("Its tonnage and motive type", 1 + build.tonnage / _MOTIVE[build.config][1])
    worked = scaled(worked, "An OmniVehicle", _OMNI if build.omni else 1)
    for item in dict.fromkeys(mount.item for mount in build.mounts):
        worked = scaled(worked, item.name, _MODIFICATIONS.get(item.id, 1))
    return worked.rounded()
