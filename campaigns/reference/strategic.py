"""The calculators of strategic turns."""

from fractions import Fraction

from rest_framework import serializers

from campaigns.reference import units
from campaigns.reference.calculator import Answer, Calculator, Question, Values, calculator, result
from campaigns.reference.fields import Choice, Exact, Many, Whole
from rules.ruleset import Ruleset
from rules.strategic import costs, scouting
from rules.strategic.costs import Charge, Profile, Sheet, Way

MOST = 10**6
MOST_MP = 100


class DesignCostsQuestion(Question):
    """The figures of a record sheet."""

    walk = Whole(0, MOST_MP, help_text="Cruising, or walking, MP.")
    jump = Whole(0, MOST_MP, default=0)
    jet_tons = Exact(0, 100, default=Fraction(0), help_text="Of one jump jet. A jumping design needs it.")
    armor_points = Whole(0, MOST, default=0)
    armor_tons = Exact(0, MOST, default=Fraction(0))
    engine_tons = Exact(Fraction(1, 1000), MOST)
    dissipation = Whole(0, MOST, default=0)
    max_heat = Whole(0, MOST, default=0, help_text="All weapons, and running or jumping.")
    equipment_bv = Exact(0, MOST, default=Fraction(0), help_text="Of weapons, ammunition and equipment.")
    items = Whole(0, MOST, default=0, help_text="Weapons, equipment, jump jets, lower arms and hands.")
    price = Whole(0, 10**12, help_text="In C-bills.")

    def bearing(self, sent: Values) -> dict[str, bool]:
        return {"jet_tons": bool(sent.get("jump"))}


class DesignCostsAnswer(Answer):
    production = serializers.IntegerField()
    ready = serializers.IntegerField()
    active = serializers.IntegerField()
    repair = serializers.IntegerField()


@calculator("design-costs", DesignCostsQuestion, DesignCostsAnswer)
def design_costs(rules: Ruleset, asked: Values) -> Values:
    """A 'Mech's production, ready, active and repair costs."""
    sums = costs.design_costs(rules, Sheet(**asked))
    return result(*sums, **{each.title.lower(): each.whole for each in sums})


class OrderedUnit(Question):
    """A unit and its orders."""

    role = Choice("StrategicRole", costs.ORDERED, default=costs.Role.SCOUT)
    ready = Whole(0, MOST, default=0)
    active = Whole(0, MOST, default=0)
    distance = Whole(0, 1000, default=0, help_text="It bears only on scouts and the main body.")

    def bearing(self, sent: Values) -> dict[str, bool]:
        return dict.fromkeys(("active", "distance"), sent.get("role", costs.Role.SCOUT) in costs.TRAVELING)


class OrdersCostQuestion(Question):
    """One side's orders for a turn."""

    way = Choice("Way", Way, default=Way.BEAN_COUNTING)
    units = Many(OrderedUnit(), units.MOST_UNITS)


class OrdersCostAnswer(Answer):
    cost = serializers.IntegerField(help_text="Below 0 if inactive units earn more than the rest cost.")


@calculator("orders-cost", OrdersCostQuestion, OrdersCostAnswer)
def orders_cost(rules: Ruleset, asked: Values) -> Values:
    """What a turn's orders cost."""
    sums = costs.orders_cost(asked["way"], (Charge(**unit) for unit in asked["units"]))
    return result(*sums, cost=sum(each.whole for each in sums))


class Scout(Question):
    """A scout that left by the enemy's edge."""

    walk = Whole(0, MOST_MP)
    probe_range = Whole(0, 100, default=0)
    sensor_tons = Exact(0, 1000, default=Fraction(0))
    comms_tons = Exact(0, 1000, default=Fraction(0))


class ScoutingQuestion(Question):
    """One side's scouts."""

    scouts = Many(Scout(), units.MOST_UNITS)


class ScoutingAnswer(Answer):
    points = serializers.IntegerField(help_text="What the enemy must match by revealing units.")
    questions = serializers.IntegerField()


def _profile(scout: Values) -> Profile:
    gear = {name: scout[name] for name in ("walk", "sensor_tons", "comms_tons")}
    return Profile(0, 0, 0, 0, tons=0, probe=scout["probe_range"], **gear)


@calculator("scouting", ScoutingQuestion, ScoutingAnswer)
def scout(rules: Ruleset, asked: Values) -> Values:
    """The scouting points and the questions that advancing scouts earn."""
    scouts = [(f"Scout {place}", _profile(each)) for place, each in enumerate(asked["scouts"], 1)]
    points = scouting.scouting_points(rules, scouts)
    questions = scouting.comms_uses(rules, "Questions", (profile for _, profile in scouts))
    return result(points, questions, points=points.whole, questions=questions.whole)


CALCULATORS: tuple[Calculator, ...] = (design_costs, orders_cost, scout)
