"""Prices in a campaign's own money: SP in a `chaos` economy, and C-bills in a `fortune` one."""

from dataclasses import replace
from fractions import Fraction

from rules.chaos import prices
from rules.ruleset import Ruleset
from rules.units import Spec
from rules.working import Mark, Worked, number


def money(rules: Ruleset) -> str:
    return "C-bills" if rules.fortune else "SP"


def in_cbills(rules: Ruleset, bill: Worked) -> Worked:
    if bill.unit != "SP":
        return bill
    rate = rules["money.cbills_per_sp"]
    label = f"In C-bills: {number(bill.value)} SP × {rate}"
    return replace(bill.plus(label, bill.value * (rate.value - 1), rate.mark) if bill.value else bill, unit="C-bills")


def charged(rules: Ruleset, bill: Worked) -> Worked:
    """A bill that the rules give in SP, as this economy charges it."""
    return in_cbills(rules, bill) if rules.fortune else bill


def said(rules: Ruleset, sp: Fraction | int) -> str:
    return f"{number(charged(rules, Worked('', 'SP').plus('', sp)).value)} {money(rules)}"


def unit_value(rules: Ruleset, unit: Spec, cost: int | None) -> Worked:
    """Exact. `cost` is the design's, in C-bills, if it is known."""
    if not rules.fortune:
        return prices.unit_value(rules, unit)
    if cost:
        return Worked("Price", "C-bills").plus("The design's cost", cost)
    unknown = "Its C-bill cost is unknown, so its Chaos Campaign price stands in"
    return in_cbills(rules, prices.purchase_price(rules, unit).note(unknown, Mark.OURS))
