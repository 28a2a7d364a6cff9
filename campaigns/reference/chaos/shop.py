"""Repairs, refits and rearming."""

from rest_framework import serializers

from campaigns.reference import units
from campaigns.reference.calculator import Answer, Question, Values, calculator, result
from campaigns.reference.fields import Choice, Exact, Whole
from rules.chaos import repairs
from rules.names import listed
from rules.ruleset import Ruleset
from rules.units import SHIPS, TROOPS, WEIGHED, Kind, Quirk, RulesLevel


class ShopWorkAnswer(Answer):
    sp = serializers.IntegerField()
    downtime = serializers.IntegerField(help_text="Tracks in the shop.")


def _bill(work: repairs.ShopWork) -> Values:
    return result(work.sp, sp=work.sp.whole, downtime=work.downtime)


class RepairCostQuestion(Question):
    """The damaged unit."""

    kind = units.KIND
    tons = units.TONS
    troopers = Whole(0, units.MOST_TROOPERS, required=False, help_text="Damaged suits. Required for battle armor.")
    tech_base = units.TECH_BASE
    damage = units.DAMAGE
    experimental_items = Whole(0, 1000, default=0, help_text="Those that need repair.")
    quirk = Choice("Quirk", Quirk, default=None)

    def bearing(self, sent: Values) -> dict[str, bool]:
        kind = sent.get("kind")
        return {
            "tons": kind not in TROOPS,
            "troopers": kind == Kind.BATTLE_ARMOR,
            "tech_base": kind in (*WEIGHED, *SHIPS),
        }


@calculator("repair-cost", RepairCostQuestion, ShopWorkAnswer)
def repair_cost(rules: Ruleset, asked: Values) -> Values:
    """What a repair costs, and how long it takes."""
    items, quirk = asked["experimental_items"], asked["quirk"]
    return _bill(repairs.repair_cost(rules, units.spec(asked), experimental_items=items, quirk=quirk))


class RefitCostQuestion(Question):
    """The unit, and the class of its refit."""

    kind = units.KIND
    tons = units.TONS
    refit = Choice("Refit", repairs.Refit, default=repairs.Refit.AB)

    def bearing(self, sent: Values) -> dict[str, bool]:
        return {"tons": sent.get("kind") in WEIGHED}


@calculator("refit-cost", RefitCostQuestion, ShopWorkAnswer)
def refit_cost(rules: Ruleset, asked: Values) -> Values:
    """What a refit or an Omni reconfiguration costs, and how long it takes."""
    return _bill(repairs.refit_cost(rules, units.spec(asked), asked["refit"]))


class Ammunition(Question):
    """Tons of ammunition, by rules level."""

    introductory = Exact(0, 100_000, default=0)
    standard = Exact(0, 100_000, default=0)
    advanced = Exact(0, 100_000, default=0)
    experimental = Exact(0, 100_000, default=0)

    def to_internal_value(self, data: Values) -> Values:
        # These keys are data: passing over a misspelled one would price its ammunition at nothing.
        if not set(data) <= set(RulesLevel):
            raise serializers.ValidationError([f"Each key must be {listed(RulesLevel, 'or')}."])
        return super().to_internal_value(data)


class RearmCostQuestion(Question):
    """The ammunition to replace."""

    tons = Ammunition(required=False)


class RearmCostAnswer(Answer):
    sp = serializers.IntegerField()


@calculator("rearm-cost", RearmCostQuestion, RearmCostAnswer)
def rearm_cost(rules: Ruleset, asked: Values) -> Values:
    """What ammunition costs."""
    cost = repairs.rearm_cost(rules, {RulesLevel(level): tons for level, tons in asked.get("tons", {}).items()})
    return result(cost, sp=cost.whole)
