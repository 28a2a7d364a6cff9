"""The calculators of Mechwarriors of Fortune."""

from rest_framework import serializers

from campaigns.reference import units
from campaigns.reference.calculator import Answer, Question, Values, calculator, result
from campaigns.reference.fields import Choice, Exact, Flag, Many, Whole
from rules.fortune import contracts, support
from rules.fortune.clauses import CLAUSES, agree_clauses, clause_points
from rules.fortune.contracts import Mission, Side, Size
from rules.fortune.settlement import Item, Service, repair_bill, salvage_worth, statement
from rules.names import listed
from rules.ruleset import Ruleset
from rules.units import Damage

MOST_CBILLS = 10**12
MOST_TONS = 10**7
LOST = "lost"

MISSION = Choice("Mission", Mission)
LIMIT = Whole(1, MOST_TONS, help_text="The contract's tonnage limit.")


class ContractTermsQuestion(Question):
    """The mission, and its tonnage."""

    mission = MISSION
    tons = LIMIT


class ContractTermsAnswer(Answer):
    max_bid = serializers.IntegerField()
    defender_pay = serializers.IntegerField()
    defender_salvage_percent = serializers.IntegerField()
    turns = serializers.IntegerField(help_text="0 if the mission has no turn limit.")


@calculator("contract-terms", ContractTermsQuestion, ContractTermsAnswer)
def contract_terms(rules: Ruleset, asked: Values) -> Values:
    """A contract's maximum bid, and what its defender is given."""
    terms = contracts.contract_terms(rules, asked["mission"], asked["tons"])
    return result(
        terms.max_bid,
        terms.defender_pay,
        max_bid=terms.max_bid.whole,
        defender_pay=terms.defender_pay.whole,
        defender_salvage_percent=terms.defender_salvage_percent,
        turns=terms.turns,
    )


class CrewedUnit(Question):
    """A unit and its crew."""

    bv = Whole(0, 10**7, help_text="The design's, before its crew is counted.")
    gunnery = Whole(0, units.WORST_SKILL, default=4)
    piloting = Whole(0, units.WORST_SKILL, default=5)
    c3 = Flag(help_text="Whether it is linked to a C3 network.")


class SupportBudgetQuestion(Question):
    """Both forces."""

    attacker = Many(CrewedUnit(), units.MOST_UNITS)
    defender = Many(CrewedUnit(), units.MOST_UNITS)


class SupportBudgetAnswer(Answer):
    attacker_bv = serializers.IntegerField()
    defender_bv = serializers.IntegerField()
    budget = serializers.IntegerField()
    supported = Choice("ContractSide", Side, allow_null=True, help_text="The weaker side; null if there is no budget.")


@calculator("support-budget", SupportBudgetQuestion, SupportBudgetAnswer)
def support_budget(rules: Ruleset, asked: Values) -> Values:
    """Each side's Battle Value, and how much support the weaker one gets."""
    attacker, defender = (
        support.side_bv(
            rules,
            [support.Fielded(**unit, name=f"Unit {place}") for place, unit in enumerate(asked[side], 1)],
            f"The {side}'s Battle Value",
        )
        for side in Side
    )
    budget = support.support_budget(rules, attacker.whole, defender.whole)
    weaker = Side.ATTACKER if attacker.whole < defender.whole else Side.DEFENDER
    return result(
        attacker,
        defender,
        budget,
        attacker_bv=attacker.whole,
        defender_bv=defender.whole,
        budget=budget.whole,
        supported=weaker if budget.whole else None,
    )


class PointsSpent(Question):
    """The points spent on each clause."""

    def get_fields(self) -> dict[str, serializers.Field]:
        return {key: Whole(0, 100, default=0, help_text=clause.name) for key, clause in CLAUSES.items()}

    def to_internal_value(self, data: Values) -> Values:
        # These keys are data: passing over a misspelled one would leave its points unspent.
        if not set(data) <= set(CLAUSES):
            raise serializers.ValidationError([f"Each key must be {listed(CLAUSES, 'or')}."])
        return super().to_internal_value(data)


class ClausesQuestion(Question):
    """One side of a contract, and the clauses that it wants."""

    role = Choice("ContractSide", Side, default=Side.ATTACKER)
    mission = MISSION
    size = Choice("ContractSize", Size, required=False, help_text="Required for Orbital Bombardment.")
    faction_points = Whole(-1000, 10**6, default=0, help_text="With this side's employer.")
    traded = Whole(0, 100, default=0, help_text="Points bought with support BV.")
    clauses = PointsSpent(required=False)

    def bearing(self, sent: Values) -> dict[str, bool]:
        spent = sent.get("clauses")
        return {"size": isinstance(spent, dict) and bool(spent.get("orbital_bombardment"))}


class ClausesAnswer(Answer):
    points_left = serializers.IntegerField()
    salvage_percent = serializers.IntegerField()
    loss_percent = serializers.IntegerField()


@calculator("clauses", ClausesQuestion, ClausesAnswer)
def clauses(rules: Ruleset, asked: Values) -> Values:
    """Whether a side may take these special clauses, and the rights that they give it."""
    points = clause_points(rules, faction_points=asked["faction_points"], traded=asked["traded"])
    spent, size = asked.get("clauses", {}), asked.get("size", "")
    agreed = agree_clauses(rules, spent, points, side=asked["role"], mission=asked["mission"], size=size)
    return result(
        agreed.points_left,
        points_left=agreed.points_left.whole,
        salvage_percent=agreed.salvage_percent,
        loss_percent=agreed.loss_percent,
    )


class SalvagedUnit(Question):
    """An enemy unit left on the field."""

    value = Whole(0, MOST_CBILLS, help_text="Undamaged, in C-bills.")
    damage = units.DAMAGE


class DamagedUnit(SalvagedUnit):
    """One of the side's own units."""

    damage = Choice("Loss", (*Damage, LOST), default=Damage.NONE)


class SettlementQuestion(Question):
    """One side's terms, and how its battle went."""

    pay = Whole(0, MOST_CBILLS, help_text="The winning bid, or the defender's pay.")
    success = Flag()
    limit = LIMIT
    own_tons = Exact(0, MOST_TONS)
    borrowed_tons = Exact(0, MOST_TONS, default=0)
    bonus = Whole(0, MOST_CBILLS, default=0)
    holds_field = Flag()
    salvage_percent = Whole(0, 100, default=0)
    salvage = Many(SalvagedUnit(), units.MOST_UNITS)
    loss_percent = Whole(0, 100, default=0)
    losses = Many(DamagedUnit(), units.MOST_UNITS)
    paid_transport = Flag()
    broken = Flag(help_text="This side broke the contract.")


class SettlementAnswer(Answer):
    mission_pay = serializers.IntegerField()
    bonus = serializers.IntegerField()
    salvage = serializers.IntegerField()
    compensation = serializers.IntegerField()
    transport = serializers.IntegerField(help_text="A cost; the others are income.")


def _salvaged(rules: Ruleset, place: int, value: int, damage: str) -> Item:
    return f"Unit {place}: {value:,} less its repair bill ({damage})", salvage_worth(rules, value, damage)


def _loss(rules: Ruleset, place: int, value: int, damage: str) -> Item:
    if damage == LOST:
        return f"Unit {place}: lost", value
    return f"Unit {place}: repair bill ({damage}) on {value:,}", repair_bill(rules, value, damage).whole


@calculator("settlement", SettlementQuestion, SettlementAnswer)
def settlement(rules: Ruleset, asked: Values) -> Values:
    """What a contract pays one side, and what its transport costs."""
    items: Values = {
        "salvage": [_salvaged(rules, place, **unit) for place, unit in enumerate(asked["salvage"], 1)],
        "losses": [_loss(rules, place, **unit) for place, unit in enumerate(asked["losses"], 1)],
    }
    lines = vars(statement(rules, Service(**(asked | items))))
    return result(*lines.values(), **{name: line.whole for name, line in lines.items()})


CALCULATORS = (contract_terms, support_budget, clauses, settlement)
