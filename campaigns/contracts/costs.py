"""What a contract costs a company, and so the bid at which it breaks even."""

import math
from dataclasses import replace
from fractions import Fraction

from campaigns.contracts.lists import strongest_within
from campaigns.contracts.models import Contract
from campaigns.roster.models import Unit
from campaigns.roster.pricing import to_cbills
from campaigns.roster.selectors import Roster
from rules import economy
from rules.chaos.repairs import repair_cost
from rules.fortune import settlement
from rules.ruleset import Ruleset
from rules.units import Damage
from rules.working import Worked


def value_of(rules: Ruleset, unit: Unit) -> int:
    """In C-bills."""
    return to_cbills(rules, math.ceil(economy.unit_value(rules, unit.spec, unit.cost).value))


def standing_costs(rules: Ruleset, roster: Roster) -> list[Worked]:
    """Only a `fortune` company pays upkeep and salaries."""
    if not rules.fortune:
        return []
    value = sum(value_of(rules, unit) for unit in roster.units)
    return [settlement.upkeep_cost(rules, value), settlement.salaries(rules, (crew.gunnery for crew in roster.people))]


def _bill_at(rules: Ruleset, unit: Unit, damage: Damage) -> int:
    if rules.fortune or unit.troops:
        return settlement.repair_bill(rules, value_of(rules, unit), damage).whole
    return to_cbills(rules, repair_cost(rules, replace(unit.spec, damage=damage)).sp.whole)


def break_even(rules: Ruleset, contract: Contract, roster: Roster) -> list[Worked]:
    """The bid, and then the costs that it is made of, for the strongest units that fit."""
    units = strongest_within(roster, contract.tons)
    tons = sum((unit.spec.tons for unit in units), Fraction(0))
    bills = ({str(damage): _bill_at(rules, unit, damage) for damage in Damage} for unit in units)
    costs = [
        settlement.transport_cost(rules, tons),
        *standing_costs(rules, roster),
        settlement.likely_repairs(rules, bills),
    ]
    return [settlement.break_even(rules, costs, limit=contract.tons, own_tons=tons), *costs]
