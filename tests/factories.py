"""Users, designs and the rules' values. A campaign's history is never made here, but played through the actions."""

from fractions import Fraction

import factory
from factory.django import DjangoModelFactory

from accounts.models import User
from rules.units import Damage, Kind, Motive, RulesLevel, Spec, TechBase


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence("user{}".format)
    # With none given, nobody can sign in by it.
    password = factory.django.Password(None)


class SpecFactory(factory.Factory):
    class Meta:
        model = Spec

    class Params:
        clan = factory.Trait(tech_base=TechBase.CLAN)

    kind = Kind.MECH
    tons = Fraction(50)
    troopers = 0
    tech_base = TechBase.INNER_SPHERE
    rules_level = RulesLevel.INTRODUCTORY
    motive = Motive.FOOT
    damage = Damage.NONE
