"""From a 'Mech's parts to its record sheet's figures."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from rules.builds.construction import jet_tons
from rules.builds.formulas import MELEE_BV
from rules.names import listed
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.strategic import equipment
from rules.strategic.costs import Profile, Sheet, design_costs
from rules.strategic.equipment import ACTUATOR, FRAME, IMPROVED_JET, JET, Ammo, Item
from rules.working import Mark, Worked, number

STANDARD_ARMOR_A_TON = 16


@dataclass(frozen=True)
class Loadout:
    """`parts` counts items, and holds tons for ammunition and communication gear."""

    tons: Fraction
    walk: int
    jump: int
    engine_tons: Fraction
    armor_points: int
    armor_tons: Fraction
    dissipation: int
    parts: Mapping[Item, int]
    ammo: Mapping[Item, Fraction]


@dataclass(frozen=True)
class Costed:
    profile: Profile
    workings: tuple[Worked, ...] = ()


def parts_in(slots: Iterable[str], *, superheavy: bool = False) -> tuple[dict[Item, int], dict[Item, Fraction]]:
    """The items and the tons of ammunition that fill these slots. A superheavy's slots hold twice as much."""
    filled: Counter[Item] = Counter()
    ammo: dict[Item, Fraction] = {}
    unknown = set()
    for spelling in (each for slot in slots for each in slot.split("|")):
        part = equipment.part_called(spelling)
        if isinstance(part, Ammo):
            ammo[part.weapon] = ammo.get(part.weapon, 0) + part.tons
        elif part is None:
            unknown.add(spelling[:60])
        elif part != FRAME:
            filled[part] += 1
    if unknown:
        raise Refusal(f"the equipment table lacks {listed(sorted(unknown)[:5])}")
    parts = {}
    for item, slots_filled in filled.items():
        size = math.ceil(item.slots / (1 + superheavy))
        if size and slots_filled % size:
            raise Refusal(f"its {item.name} does not fill the usual number of slots")
        parts[item] = slots_filled // size if size else slots_filled if item.comms else 1
    return parts, ammo


def _bv(item: Item, tons: Fraction) -> Fraction:
    return Fraction(MELEE_BV[item.id](tons) if item.id in MELEE_BV else item.bv)


def _heat(rules: Ruleset, loadout: Loadout, gauss: int) -> Worked:
    heat = Worked("Maximum heat")
    for item, many in loadout.parts.items():
        if item.heat:
            heat = heat.plus(f"{many} × {item.name}", many * item.heat)
    running, least = rules["strategic.design.running_heat"], rules["strategic.design.least_jump_heat"]
    jumping = max(loadout.jump, int(least)) if loadout.jump else 0
    heat = heat.plus("Jumping" if jumping > int(running) else "Running", max(jumping, int(running)), running.mark)
    return heat.plus("Gauss damage, which adds to dissipation too", gauss, Mark.PRINTED) if gauss else heat


def costed(rules: Ruleset, loadout: Loadout, price: int, *, case: bool = False, gauss: bool = False) -> Costed:
    """`case` and `gauss` are the adjustments for later technology."""
    parts = {item: many for item, many in loadout.parts.items() if not (case and item.case)}
    case_tons = sum((item.case * many for item, many in loadout.parts.items() if item not in parts), Fraction(0))
    damage = sum(item.gauss * many for item, many in parts.items()) if gauss else 0
    heat, items, bv = _heat(rules, loadout, damage), Worked("Items"), Worked("Weapon and equipment BV")
    for item, many in parts.items():
        items = items.plus(item.name, 1 if item.comms else many, Mark.OURS if item == ACTUATOR else None)
        if value := _bv(item, loadout.tons):
            bv = bv.plus(f"{many} × {item.name}", many * value)
    for item, tons in loadout.ammo.items():
        bv = bv.plus(f"{number(tons)} t of {item.name} ammunition", tons * item.ammo_bv, Mark.OURS)
    if loadout.jump and not parts.keys() & {JET, IMPROVED_JET}:
        raise Refusal("it jumps without jump jets")
    sheet = Sheet(
        walk=loadout.walk,
        armor_points=loadout.armor_points + int(case_tons * STANDARD_ARMOR_A_TON),
        armor_tons=loadout.armor_tons + case_tons,
        engine_tons=loadout.engine_tons,
        dissipation=loadout.dissipation + damage,
        max_heat=heat.whole,
        equipment_bv=bv.value,
        items=items.whole,
        price=price,
        jump=loadout.jump,
        jet_tons=jet_tons(loadout.tons, improved=IMPROVED_JET in parts),
    )
    production, ready, active, repair = design_costs(rules, sheet)
    if case_tons:
        production = production.note(f"CASE counts as {number(case_tons)} t of standard armor", Mark.PRINTED)
    ranges = rules.table("strategic.range")
    profile = Profile(
        production.whole,
        ready.whole,
        active.whole,
        repair.whole,
        walk=loadout.walk,
        tons=math.ceil(loadout.tons),
        probe=sum(int(ranges[item.probe]) * many for item, many in parts.items() if item.probe),
        ecm=sum(int(ranges["ecm"]) * many for item, many in parts.items() if item.ecm),
        suite=any(item.suite for item in parts),
        sensor_tons=sum((item.sensors * many for item, many in parts.items()), Fraction(0)),
        comms_tons=Fraction(sum(item.comms * many for item, many in parts.items())),
    )
    return Costed(profile, (production, ready, active, repair, heat, items, bv))
