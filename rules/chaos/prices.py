"""What units cost to buy, and what they fetch."""

from fractions import Fraction

from rules.names import count, name_of
from rules.ruleset import Figure, Ruleset
from rules.units import SHIPS, TROOPS, Damage, Kind, Spec
from rules.working import Worked


def trooper_price(rules: Ruleset, platoon: Spec) -> Figure:
    return rules[f"price.{platoon.grade}_infantry.{platoon.motive}"]


def unit_value(rules: Ruleset, unit: Spec) -> Worked:
    """Exact: a purchase rounds it up and a sale down."""
    value = Worked("Price", "SP")
    if unit.kind == Kind.INFANTRY:
        each = trooper_price(rules, unit)
        label = f"{count(unit.troopers, f'{unit.motive} trooper')}, {name_of(unit.grade)} rules, × {each}"
        return value.plus(label, unit.troopers * each.value, each.mark)
    if unit.kind == Kind.BATTLE_ARMOR:
        each = rules["price.other.battle_armor"]
        value = value.plus(f"{count(unit.troopers, 'suit')} × {each}", unit.troopers * each.value, each.mark)
    elif unit.kind in SHIPS or unit.kind == Kind.PROTOMECH:
        each = rules["price.other.ship" if unit.kind in SHIPS else "price.other.protomech"]
        value = value.plus(f"{unit.tonnage} × {each}", unit.tons * each.value, each.mark)
    else:
        each = rules[f"price.{'vehicle' if unit.kind == Kind.VEHICLE else 'mech'}.{unit.rules_level}"]
        label = f"{name_of(unit.rules_level)} rules: {unit.tonnage} × {each}"
        value = value.plus(label, unit.tons * each.value, each.mark)
    if unit.clan:
        double = rules["price.other.clan_multiplier"]
        value = value.times("Clan technology", double.value, double.mark)
    return value


def purchase_price(rules: Ruleset, unit: Spec) -> Worked:
    return unit_value(rules, unit).rounded_up()


def sale_price(rules: Ruleset, unit: Spec, *, worth: Fraction | None = None, casualties: int = 0) -> Worked:
    """`worth` is the unit's value at full strength when it was acquired; without it, today's."""
    sale = Worked("Sale", "SP")
    sale = sale.joined(unit_value(rules, unit)) if worth is None else sale.plus("Worth when acquired", worth)
    if unit.kind in TROOPS:
        if casualties:
            label = f"{casualties} of {unit.troopers} troopers lost"
            sale = sale.plus(label, -sale.value * casualties / unit.troopers)
    else:
        share = rules[f"sale.{unit.damage}"]
        label = "Undamaged" if unit.damage == Damage.NONE else name_of(unit.damage)
        sale = sale.times(label, share.value, share.mark)
    return sale.rounded_down()


def experimental_item_price(rules: Ruleset) -> Worked:
    each = rules["price.other.experimental_item"]
    return Worked("Price", "SP").plus("One Experimental item", each.value, each.mark).rounded_up()
