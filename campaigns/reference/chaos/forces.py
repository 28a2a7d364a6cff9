"""Building a force, and rating it."""

from rest_framework import serializers

from campaigns.reference import units
from campaigns.reference.calculator import Answer, Question, Values, calculator, result
from campaigns.reference.fields import Amount, Choice, Many, Whole
from rules.chaos import construction, rating
from rules.refusal import Refusal
from rules.ruleset import Ruleset, default_ruleset
from rules.units import WEIGHED, Formation, Kind
from rules.working import Worked, total

ABILITIES = tuple(default_ruleset().table("cp.ability"))
GREEN = construction.Recruit()


class PointedUnit(Question):
    """What decides a unit's row of the FP and CP tables."""

    kind = units.KIND
    tons = units.TONS
    troopers = units.TROOPERS
    rules_level = units.RULES_LEVEL

    def bearing(self, sent: Values) -> dict[str, bool]:
        return {"tons": sent.get("kind") in WEIGHED, "troopers": sent.get("kind") == Kind.PROTOMECH}


class BuiltUnit(PointedUnit):
    """A starting unit and its crew."""

    gunnery = Whole(0, GREEN.gunnery, default=GREEN.gunnery)
    piloting = Whole(0, GREEN.piloting, default=GREEN.piloting)
    abilities = Many(Choice("Ability", ABILITIES), len(ABILITIES))
    edge = Whole(0, 1000, default=0)

    def bearing(self, sent: Values) -> dict[str, bool]:
        return {**super().bearing(sent), "rules_level": sent.get("kind") == Kind.INFANTRY}


class ConstructionCostQuestion(Question):
    """The units to build."""

    units = Many(BuiltUnit(), units.MOST_UNITS)


class ConstructionCostAnswer(Answer):
    cp = Amount()


def _built(rules: Ruleset, place: int, unit: Values) -> Worked:
    crew = construction.Recruit(unit["gunnery"], unit["piloting"], tuple(unit["abilities"]), unit["edge"])
    try:
        cost = construction.construction_cost(rules, units.spec(unit), crew)
    except Refusal as refusal:
        raise Refusal(f"Unit {place}: {refusal.message}") from refusal
    return cost.titled(f"Unit {place}: {cost.title}")


@calculator("construction-cost", ConstructionCostQuestion, ConstructionCostAnswer)
def construction_cost(rules: Ruleset, asked: Values) -> Values:
    """What a starting force costs in Construction Points."""
    costs = [_built(rules, place, unit) for place, unit in enumerate(asked["units"], 1)]
    cp = total("Construction Points", "CP", costs)
    return result(*costs, cp, cp=cp.value)


class RatedUnit(PointedUnit):
    """A unit on the roster."""

    tech_base = units.TECH_BASE
    damage = units.DAMAGE

    def bearing(self, sent: Values) -> dict[str, bool]:
        return {**super().bearing(sent), "tech_base": sent.get("kind") != Kind.INFANTRY}


class ForceRatingQuestion(Question):
    """A whole force."""

    formation = Choice("Formation", Formation, default=Formation.LANCE)
    units = Many(RatedUnit(), units.MOST_UNITS)


class ForceRatingAnswer(Answer):
    fp = Amount()
    size_modifier = serializers.IntegerField()
    tech_percent = serializers.IntegerField()
    equipment_rating = serializers.CharField(help_text="A, B, C, D or F.")
    sp_per_wp = Amount()


@calculator("force-rating", ForceRatingQuestion, ForceRatingAnswer)
def force_rating(rules: Ruleset, asked: Values) -> Values:
    """A force's Force Points, its size and technology ratings, and the SP that one WP buys it."""
    roster = [units.spec(unit) for unit in asked["units"]]
    fp, rated = rating.force_points(rules, roster), rating.force_rating(rules, roster, asked["formation"])
    return result(
        fp,
        rated.size,
        rated.technology,
        rated.rate,
        fp=fp.value,
        size_modifier=rated.size.whole,
        tech_percent=rated.technology.whole,
        equipment_rating=rated.letter,
        sp_per_wp=rated.rate.value,
    )
