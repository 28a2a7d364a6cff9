"""What a contract pays and costs."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.names import count, name_of
from rules.ruleset import Ruleset
from rules.units import Damage
from rules.working import Mark, Number, Worked, number

CBILLS = "C-bills"
Item = tuple[str, int]
BONUSES = {"club": "Played at the club", "painted": "Fully painted force"}


def repair_bill(rules: Ruleset, value: Number, damage: str) -> Worked:
    bill = Worked("Repair", CBILLS)
    if damage == Damage.NONE:
        return bill.plus("No damage", 0)
    share = rules[f"fortune_repair.{damage}"]
    return bill.plus(
        f"{name_of(damage)}: a value of {number(value)} × {share}", value * share.value, share.mark
    ).rounded()


def salvage_worth(rules: Ruleset, value: int, damage: str) -> int:
    return max(value - repair_bill(rules, value, damage).whole, 0)


@dataclass(frozen=True)
class Service:
    """One side's part in a contract. `salvage` has the worth of each enemy unit left on the field, and `losses` each
    of its own repair bills and lost units. `bonus` is the GM's award, and `bonuses` has keys of `BONUSES`."""

    pay: int
    success: bool
    limit: int
    own_tons: Fraction
    borrowed_tons: Fraction = Fraction(0)
    bonus: int = 0
    holds_field: bool = False
    salvage_percent: int = 0
    salvage: Sequence[Item] = ()
    loss_percent: int = 0
    losses: Sequence[Item] = ()
    paid_transport: bool = False
    broken: bool = False
    bonuses: Sequence[str] = ()


@dataclass(frozen=True)
class Statement:
    mission_pay: Worked
    bonus: Worked
    salvage: Worked
    compensation: Worked
    transport: Worked


def pay_share(rules: Ruleset, limit: int, own_tons: Fraction, borrowed_tons: Fraction) -> Fraction:
    counted = max(own_tons + borrowed_tons, limit * rules["contract.least_share"].value)
    return own_tons / counted if counted else Fraction(1)


def _shared(rules: Ruleset, service: Service, income: Worked) -> Worked:
    share = pay_share(rules, service.limit, service.own_tons, service.borrowed_tons)
    if share != 1 and income.value:
        least = service.limit * rules["contract.least_share"].value
        fielded = service.own_tons + service.borrowed_tons
        label = f"Paid for {number(service.own_tons)} own tons of {number(max(least, fielded))}"
        income = income.plus(label, income.value * (share - 1), Mark.OURS if least > fielded else Mark.PRINTED)
    return income.rounded()


def _percent_of(title: str, items: Sequence[Item], percent: int, nothing: str) -> Worked:
    total = Worked(title, CBILLS)
    if not percent or not items:
        return total.plus(nothing if percent else "No such rights in this contract", 0)
    for label, amount in items:
        total = total.plus(label, amount)
    return total.times(f"At {percent}%", Fraction(percent, 100), Mark.PRINTED)


def transport_cost(rules: Ruleset, tons: Fraction, *, paid: bool = False) -> Worked:
    each, cost = rules["contract_cost.transport"], Worked("Transport", CBILLS)
    if paid:
        return cost.plus("Paid by the employer", 0, Mark.PRINTED)
    return cost.plus(f"{number(tons)} own tons × {each}", tons * each.value, each.mark).rounded()


def bonuses_offered(rules: Ruleset) -> list[str]:
    return [key for key in BONUSES if rules[f"bonus_switch.{key}"]]


def _bonus(rules: Ruleset, service: Service) -> Worked:
    bonus = Worked("Bonus", CBILLS)
    for key in service.bonuses:
        amount = rules[f"contract_bonus.{key}"]
        bonus = bonus.plus(BONUSES[key], amount.value, amount.mark)
    return bonus if bonus.steps and not service.bonus else bonus.plus("Awarded by the GM", service.bonus)


def _forfeited(title: str) -> Worked:
    return Worked(title, CBILLS).plus("The contract is broken", 0, Mark.OURS)


def statement(rules: Ruleset, service: Service) -> Statement:
    if service.broken:
        pay, bonus, salvage, compensation = map(_forfeited, ("Mission pay", "Bonus", "Salvage", "Compensation"))
        return Statement(pay, bonus, salvage, compensation, transport_cost(rules, service.own_tons))
    pay = Worked("Mission pay", CBILLS).plus("As contracted", service.pay)
    if not service.success:
        half = rules["contract.failure_share"]
        pay = pay.times("The mission failed", half.value, half.mark)
    left = service.salvage if service.holds_field else ()
    nothing = "Nothing was left on the field" if service.holds_field else "The field is not held"
    return Statement(
        _shared(rules, service, pay),
        _shared(rules, service, _bonus(rules, service)),
        _shared(rules, service, _percent_of("Salvage", left, service.salvage_percent, nothing)),
        _percent_of("Compensation", service.losses, service.loss_percent, "No losses").rounded(),
        transport_cost(rules, service.own_tons, paid=service.paid_transport),
    )


def upkeep_cost(rules: Ruleset, roster_value: Number) -> Worked:
    share = rules["contract_cost.upkeep"]
    label = f"{number(share.value * 100)}% of the roster's value of {number(roster_value)}"
    return Worked("Upkeep", CBILLS).plus(label, roster_value * share.value, share.mark).rounded()


def salaries(rules: Ruleset, gunneries: Iterable[int]) -> Worked:
    grades = [("elite", "veteran", "regular", "green")[min(max(gunnery, 2), 5) - 2] for gunnery in gunneries]
    cost = Worked("Salaries", CBILLS)
    for grade, each in rules.table("salary").items():
        if crews := grades.count(grade):
            cost = cost.plus(f"{count(crews, f'{name_of(grade)} crew')} × {each}", crews * each.value, each.mark)
    return cost.rounded()


def faction_points(
    rules: Ruleset, held: int, *, size: str, attacker: bool, success: bool, bonus: int = 0, broken: bool = False
) -> Worked:
    """The change in a company's standing with its employer."""
    stake, extra, least = (rules[f"faction_points.{row}"] for row in (size, "attacker", "least"))
    change = Worked("Faction points")
    if broken or not success:
        change = change.plus(f"Failure in a {size} game", -stake.value, stake.mark)
        if broken:
            multiple = rules["broken_contract.faction_multiple"]
            change = change.times("The contract is broken", multiple.value, multiple.mark).rounded()
        below = min(least.value - held, Fraction(0)) - change.value
        return change.plus(f"They never fall below {least}", below, least.mark) if below > 0 else change
    change = change.plus(f"Success in a {size} game", stake.value, stake.mark)
    change = change.plus("As the attacker", extra.value, extra.mark) if attacker else change
    return change.plus("Bonus Faction Points", bonus, Mark.PRINTED) if bonus else change


def likely_repairs(rules: Ruleset, bills: Iterable[dict[str, int]]) -> Worked:
    """`bills` has, for each fielded unit, its repair bill at each level of damage."""
    bills, likely = list(bills), Worked("Likely repairs", CBILLS)
    for damage, chance in rules.table("likely_damage").items():
        at_stake = sum(bill[damage] for bill in bills)
        label = f"{name_of(damage)}: {number(chance.value * 100)}% of {at_stake:,}"
        likely = likely.plus(label, at_stake * chance.value, chance.mark)
    return likely.rounded()


def break_even(rules: Ruleset, costs: Sequence[Worked], *, limit: int, own_tons: Fraction) -> Worked:
    """The lowest bid at which a success covers these costs."""
    bid = Worked("Break-even bid", CBILLS).note("If you succeed, with no clauses and no salvage")
    for cost in costs:
        bid = bid.plus(cost.title, cost.value)
    if 0 < (share := pay_share(rules, limit, own_tons, Fraction(0))) < 1:
        label = f"With only {number(own_tons)} tons, you are paid {math.floor(share * 100)}% of the bid"
        bid = bid.plus(label, bid.value / share - bid.value, Mark.OURS)
    return bid.rounded_up()
