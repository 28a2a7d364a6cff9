"""The default rules, and a short way to describe a unit."""

from fractions import Fraction

from rules.ruleset import default_ruleset
from rules.units import Damage, Kind, Motive, RulesLevel
from tests.factories import SpecFactory

RULES = default_ruleset()


def unit(kind, tons=0, *, troopers=0, clan=False, level="introductory", motive="foot", damage="none"):
    figures = {"rules_level": RulesLevel(level), "motive": Motive(motive), "damage": Damage(damage)}
    return SpecFactory(kind=Kind(kind), tons=Fraction(tons), troopers=troopers, clan=clan, **figures)


def mech(tons=50, **details):
    return unit("mech", tons, **details)


def platoon(troopers=28, **details):
    return unit("infantry", troopers=troopers, **details)


def marks(worked):
    return [step.mark for step in worked.steps if step.mark]
