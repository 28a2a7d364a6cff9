"""Converting between WP, SP and C-bills."""

import math
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from rules.names import name_of
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.working import Mark, Worked, number


class Money(StrEnum):
    WP = "wp"
    SP = "sp"
    CBILLS = "cbills"


@dataclass(frozen=True)
class Rates:
    """`best` is the highest rate at which the force ever bought SP. Selling SP back any cheaper would let it make
    money without end, by hiring and selling one platoon."""

    current: Fraction
    best: Fraction = Fraction(0)

    @property
    def back(self) -> Fraction:
        return max(self.current, self.best)


@dataclass(frozen=True)
class Conversion:
    source: Money
    target: Money
    taken: int
    received: Worked


def _yield(rules: Ruleset, source: Money, target: Money, rates: Rates) -> tuple[Fraction, str, Mark]:
    """What one of `source` gives, and how to say so."""
    cbills = rules["money.cbills_per_sp"]
    match source, target:
        case Money.WP, Money.SP:
            return rates.current, f"× {number(rates.current)} SP for each WP", Mark.PRINTED
        case Money.SP, Money.WP if rates.best > rates.current:
            return 1 / rates.best, f"÷ {number(rates.best)}, the force's highest rate so far", Mark.OURS
        case Money.SP, Money.WP:
            return 1 / rates.current, f"÷ {number(rates.current)} SP for each WP", Mark.PRINTED
        case Money.SP, Money.CBILLS:
            return cbills.value, f"× {cbills}", cbills.mark
        case Money.CBILLS, Money.SP:
            return 1 / cbills.value, f"÷ {cbills}", cbills.mark
    if source == target:
        raise Refusal("Choose two different currencies.", field="target")
    raise Refusal("WP and C-bills convert only through SP. Convert to SP first.", field="target")


def convert(rules: Ruleset, amount: int, source: Money, target: Money, rates: Rates) -> Conversion:
    """What is received rounds down, and only what that needs is taken."""
    if amount < 0:
        raise Refusal("The amount cannot be below 0.", field="amount")
    each, how, mark = _yield(rules, source, target, rates)
    received = Worked(f"{name_of(source)} to {name_of(target)}", name_of(target))
    received = received.plus(f"{amount:,} {name_of(source)} {how}", amount * each, mark).rounded_down()
    taken = math.ceil(received.value / each)
    if taken < amount:
        received = received.note(f"That needs only {taken:,} {name_of(source)}; the other {amount - taken:,} stay")
    return Conversion(source, target, taken, received)


def needed_for(rules: Ruleset, wanted: int, source: Money, target: Money, rates: Rates) -> int:
    """The fewest of `source` that give `wanted` of `target`."""
    return math.ceil(wanted / _yield(rules, source, target, rates)[0])


def raise_wp(rules: Ruleset, wanted: int, *, sp: int, cbills: int, rates: Rates) -> list[Conversion]:
    """The conversions that give `wanted` WP, or as many as there can be: from SP first, and then from C-bills.

    Below a rate of 1, one SP is worth more than one WP, so the last SP may bring more than was wanted.
    """
    reachable = (sp + convert(rules, cbills, Money.CBILLS, Money.SP, rates).received.whole) // rates.back
    to_spend = needed_for(rules, min(wanted, reachable), Money.SP, Money.WP, rates)
    if to_spend <= 0:
        return []
    to_wp = convert(rules, to_spend, Money.SP, Money.WP, rates)
    if to_spend <= sp:
        return [to_wp]
    from_cbills = needed_for(rules, to_spend - sp, Money.CBILLS, Money.SP, rates)
    return [convert(rules, from_cbills, Money.CBILLS, Money.SP, rates), to_wp]


def raise_sp(rules: Ruleset, wanted: int, *, wp: int, cbills: int, rates: Rates) -> list[Conversion]:
    """The conversions that give `wanted` SP, or as many as there can be: from C-bills first, and then from the fewest
    whole WP."""
    conversions = []
    for source, held in ((Money.CBILLS, cbills), (Money.WP, wp)):
        amount = min(needed_for(rules, max(wanted, 0), source, Money.SP, rates), held)
        conversion = convert(rules, amount, source, Money.SP, rates)
        if conversion.received.whole:
            conversions.append(conversion)
            wanted -= conversion.received.whole
    return conversions


def worth_in_wp(rules: Ruleset, *, wp: int, sp: int, cbills: int, rates: Rates) -> int:
    """The warchest, were everything converted into it."""
    sp += convert(rules, cbills, Money.CBILLS, Money.SP, rates).received.whole
    return wp + convert(rules, sp, Money.SP, Money.WP, rates).received.whole
