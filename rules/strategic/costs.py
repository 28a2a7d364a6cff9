"""A design's four values, and what a turn's orders cost."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from rules.names import count
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.working import Mark, Worked, number

POINTS = "points"


class Way(StrEnum):
    BEAN_COUNTING = "bean_counting"
    FAST = "fast"


class Role(StrEnum):
    SCOUT = "scout"
    MAIN_BODY = "main_body"
    REAR_GUARD = "rear_guard"
    RESERVE = "reserve"
    INACTIVE = "inactive"
    # Only from the second commitment on: sent after the enemy's rear guard, or a rear guard that shows itself.
    RAID = "raid"
    SUPPORT = "support"


ORDERED = (Role.SCOUT, Role.MAIN_BODY, Role.REAR_GUARD, Role.RESERVE, Role.INACTIVE)
DEPLOYED = ORDERED[:3]
TRAVELING = (Role.SCOUT, Role.MAIN_BODY, Role.RAID)
REAR = (Role.REAR_GUARD, Role.SUPPORT)


@dataclass(frozen=True)
class Sheet:
    """What the formulas read off a record sheet. `items` counts weapons, equipment, jump jets and excess actuators."""

    walk: int
    armor_points: int
    armor_tons: Fraction
    engine_tons: Fraction
    dissipation: int
    max_heat: int
    equipment_bv: Fraction
    items: int
    price: int
    jump: int = 0
    jet_tons: Fraction = Fraction(0)


@dataclass(frozen=True)
class Profile:
    """All that the game knows of a design."""

    production: int
    ready: int
    active: int
    repair: int
    walk: int
    tons: int
    probe: int = 0
    ecm: int = 0
    suite: bool = False
    sensor_tons: Fraction = Fraction(0)
    comms_tons: Fraction = Fraction(0)


def design_costs(rules: Ruleset, sheet: Sheet) -> tuple[Worked, Worked, Worked, Worked]:
    """Production, ready, active and repair."""
    if not sheet.engine_tons:
        raise Refusal("An engine weighs more than 0 tons.", field="engine_tons")
    if sheet.jump and not sheet.jet_tons:
        raise Refusal("A jumping design needs the weight of one jump jet.", field="jet_tons")
    table, armor = rules.table("strategic.design"), number(sheet.armor_tons)
    production = Worked("Production", POINTS).plus(
        f"{sheet.walk} cruising MP × {sheet.armor_points} armor points", sheet.walk * sheet.armor_points
    )
    if sheet.jump:
        label = f"{sheet.jump} jump MP × {armor} t of armor ÷ {number(sheet.jet_tons)} t a jet"
        production = production.plus(label, sheet.jump * sheet.armor_tons / sheet.jet_tons)
    tenth = table["production_divisor"]
    production = (
        production.plus(f"{sheet.dissipation} dissipation × {sheet.max_heat} heat", sheet.dissipation * sheet.max_heat)
        .plus("BV of weapons, ammunition and equipment", sheet.equipment_bv)
        .times(f"Divided by {tenth}", 1 / tenth.value, tenth.mark)
    )
    item, heat = table["ready_per_item"], table["ready_per_heat"]
    ready = (
        Worked("Ready", POINTS)
        .plus(f"{item} × {count(sheet.items, 'item')}", item.value * sheet.items, item.mark)
        .plus(f"{heat} × {sheet.max_heat} heat at most", heat.value * sheet.max_heat, heat.mark)
    )
    factor, divisor = table["active_factor"], table["repair_divisor"]
    active = Worked("Active", POINTS).plus(
        f"{factor} × {armor}² t of armor ÷ {number(sheet.engine_tons)} t of engine",
        factor.value * sheet.armor_tons**2 / sheet.engine_tons,
        factor.mark,
    )
    repair = Worked("Repair", POINTS).plus(
        f"{sheet.price:,} C-bills ÷ {divisor}", sheet.price / divisor.value, divisor.mark
    )
    return production.rounded(), ready.rounded(), active.rounded(), repair.rounded()


@dataclass(frozen=True)
class Charge:
    """One unit's orders, as the bill sees them."""

    role: Role
    ready: int
    active: int
    distance: int


def orders_cost(way: Way, charges: Iterable[Charge]) -> tuple[Worked, Worked]:
    """Readying, which the Fast Way turns into earnings from inactive units, and travel."""
    charges, fast = list(charges), way == Way.FAST
    counted = [each.ready for each in charges if (each.role == Role.INACTIVE) == fast]
    readying = Worked("Inactive units" if fast else "Readying", POINTS).plus(
        f"{'Earned from' if fast else 'The ready costs of'} {count(len(counted), 'unit')}",
        -sum(counted) if fast else sum(counted),
        Mark.PRINTED,
    )
    travel, going = Worked("Travel", POINTS), [each for each in charges if each.role in TRAVELING]
    for distance in sorted({each.distance for each in going} - {0}):
        active = [each.active for each in going if each.distance == distance]
        label = f"{count(len(active), 'unit')} with {sum(active)} active × distance {distance}"
        travel = travel.plus(label, sum(active) * distance, Mark.PRINTED)
    return readying, travel


def token(rules: Ruleset, force: Iterable[Profile], *, bonus: int = 0) -> Worked:
    """The Fast Way's points a turn, fixed before play. `bonus` is a side's income above its production points."""
    force, share = list(force), rules["strategic.fast.token_share"]
    by_ready = rules["strategic.fast.token_deducts_ready"]
    production = sum(each.production for each in force)
    worked = (
        Worked("Token", POINTS)
        .plus(f"{share} × {production:,} production", share.value * production, share.mark)
        .plus(
            f"Less the force's {'ready' if by_ready else 'active'} costs",
            -sum(each.ready if by_ready else each.active for each in force),
            by_ready.mark,
        )
    )
    return (worked.plus("This side's income setting", bonus) if bonus else worked).rounded_down()
