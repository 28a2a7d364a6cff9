"""Changing money, and finding and pricing units."""

from fractions import Fraction

from rest_framework import serializers

from campaigns.reference import units
from campaigns.reference.calculator import Answer, Question, Values, calculator, result
from campaigns.reference.fields import Amount, Choice, Exact, Flag, Whole
from rules.chaos import money, prices
from rules.chaos.availability import ROWS, Origin, availability_target, takes_weight_modifier
from rules.chaos.money import Money
from rules.dice import chance_of
from rules.ruleset import Ruleset
from rules.units import TROOPS, WEIGHED, Kind, WeightClass

HIGHEST_RATE = 10_000


class ConvertQuestion(Question):
    """An amount of one currency, to be changed into another."""

    amount = Whole(0, 10**11)
    source = Choice("Money", Money)  # type: ignore[assignment]
    target = Choice("Money", Money)
    sp_per_wp = Exact(Fraction(1, 1000), HIGHEST_RATE, required=False, help_text="Required between WP and SP.")
    best_sp_per_wp = Exact(0, HIGHEST_RATE, default=0, help_text="The highest rate at which the force has bought SP.")

    def bearing(self, sent: Values) -> dict[str, bool]:
        way = (sent.get("source"), sent.get("target"))
        to_wp = way == (Money.SP, Money.WP)
        return {"sp_per_wp": to_wp or way == (Money.WP, Money.SP), "best_sp_per_wp": to_wp}


class ConvertAnswer(Answer):
    received = serializers.IntegerField()
    taken = serializers.IntegerField(help_text="How much of the amount that needs.")


@calculator("convert", ConvertQuestion, ConvertAnswer)
def convert(rules: Ruleset, asked: Values) -> Values:
    """WP to SP, SP to C-bills, or either of them back."""
    rates = money.Rates(asked.get("sp_per_wp", Fraction(1)), Fraction(asked["best_sp_per_wp"]))
    changed = money.convert(rules, asked["amount"], asked["source"], asked["target"], rates)
    return result(changed.received, received=changed.received.whole, taken=changed.taken)


class AvailabilityQuestion(Question):
    """What is being looked for, and where."""

    row = Choice("AvailabilityRow", ROWS, default="a")
    weight_class = Choice("WeightClass", WeightClass, default=None, help_text="For 'Mechs, fighters and vehicles.")
    table = Choice("Table", Origin, default=Origin.OWN)
    specific = Flag(help_text="A named design, and not a roll on the table.")
    clan_force = Flag(help_text="The force that is looking is a Clan's.")

    def bearing(self, sent: Values) -> dict[str, bool]:
        return {"weight_class": takes_weight_modifier(sent.get("row", ""))}


class AvailabilityAnswer(Answer):
    target = serializers.IntegerField()
    odds = Amount(help_text="The chance that 2d6 reach the target, from 0 to 1.")


@calculator("availability", AvailabilityQuestion, AvailabilityAnswer)
def availability(rules: Ruleset, asked: Values) -> Values:
    """The target on 2d6 for finding a unit."""
    target = availability_target(rules, **asked)
    return result(target, target=target.whole, odds=chance_of(target.whole))


class UnitPriceQuestion(Question):
    """The unit to buy or sell."""

    kind = units.KIND
    tons = units.TONS
    troopers = units.TROOPERS
    tech_base = units.TECH_BASE
    rules_level = units.RULES_LEVEL
    motive = units.MOTIVE
    damage = units.DAMAGE

    def bearing(self, sent: Values) -> dict[str, bool]:
        kind = sent.get("kind")
        return {
            "tons": kind not in TROOPS,
            "troopers": kind in TROOPS,
            "tech_base": kind != Kind.INFANTRY,
            "rules_level": kind in (*WEIGHED, Kind.INFANTRY),
            "motive": kind == Kind.INFANTRY,
            "damage": kind not in TROOPS,
        }


class UnitPriceAnswer(Answer):
    buy = serializers.IntegerField(help_text="In SP, new.")
    sell = serializers.IntegerField(help_text="In SP, as it stands.")


@calculator("unit-price", UnitPriceQuestion, UnitPriceAnswer)
def unit_price(rules: Ruleset, asked: Values) -> Values:
    """What a unit costs, and what it sells for."""
    unit = units.spec(asked)
    buy, sell = prices.purchase_price(rules, unit), prices.sale_price(rules, unit)
    return result(buy, sell, buy=buy.whole, sell=sell.whole)
