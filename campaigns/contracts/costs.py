"""What a contract costs a company, and so the bid at which it breaks even."""

import math
from dataclasses import replace
from fractions import Fraction

from campaigns.contracts.lists import strongest_within
from campaigns.contracts.models import Contract
from campaigns.core.models import Category, Currency, Force
from campaigns.core.operation import Operation
from campaigns.roster.models import Unit
from campaigns.roster.purse import rates_of
from campaigns.roster.selectors import Roster
from rules.fortune import settlement
from rules.ruleset import Ruleset
from rules.units import Damage
from rules.working import Worked, number


def value_of(rules: Ruleset, unit: Unit) -> int:
    """In C-bills."""
    return rules.economy.to_cbills(math.ceil(rules.economy.unit_value(unit.spec, unit.cost).value))


def standing_costs(rules: Ruleset, roster: Roster) -> list[Worked]:
    value = sum(value_of(rules, unit) for unit in roster.units)
    return rules.economy.standing_costs(value, (crew.gunnery for crew in roster.people))


def _bill_at(rules: Ruleset, unit: Unit, damage: Damage) -> int:
    if unit.troops:
        return settlement.repair_bill(rules, value_of(rules, unit), damage).whole
    return rules.economy.to_cbills(rules.economy.repair_cost(replace(unit.spec, damage=damage), unit.cost).whole)


def break_even(rules: Ruleset, contract: Contract, roster: Roster) -> list[Worked]:
    """The bid, and then the costs that it is made of, for the strongest units that fit."""
    units = strongest_within(roster, contract.tons, contract.most_units)
    tons = sum((unit.spec.tons for unit in units), Fraction(0))
    bills = ({str(damage): _bill_at(rules, unit, damage) for damage in Damage} for unit in units)
    costs = [
        settlement.transport_cost(rules, tons),
        *standing_costs(rules, roster),
        settlement.likely_repairs(rules, bills),
    ]
    return [settlement.break_even(rules, costs, limit=contract.tons, own_tons=tons), *costs]


def owe(op: Operation, force: Force, cbills: int, label: str) -> None:
    """What the C-bills do not cover. In a Chaos Campaign it comes out of the SP, and is then owed in WP."""
    if not cbills:
        return
    economy, rate = op.rules.economy, rates_of(op, force).current
    sp, debt = economy.shortfall(cbills, sp=force.sp, rate=rate)
    if economy.converts:
        needed = math.ceil(cbills / op.rules["money.cbills_per_sp"].value)
        rest = f"{sp:,} from its SP, and the rest as a debt of {debt:,} WP at {number(rate)} SP each"
        paid = rest if debt else "all from its SP"
        op.note(f"{force} lacks {cbills:,} C-bills for its costs. That is {needed:,} SP: {paid}.")
    op.post(force, Currency.SP, -sp, Category.CONTRACT, label)
    op.post(force, Currency.DEBT, debt, Category.DEBT, label)
