"""Users, designs and the rules' values. A campaign's history is never made here, but played through the actions."""

from fractions import Fraction

import factory
from factory.django import DjangoModelFactory

from accounts.models import User
from campaigns.catalogue.models import Design
from campaigns.catalogue.names import key_of, search_text
from rules.units import Damage, Kind, Motive, RulesLevel, Spec, TechBase


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence("user{}".format)
    # With none given, nobody can sign in by it.
    password = factory.django.Password(None)


class DesignFactory(DjangoModelFactory):
    """One of the site's, as a unit list would have brought it."""

    class Meta:
        model = Design
        exclude = ("variant",)

    chassis = "Marlinspike"
    variant = factory.Sequence("MSP-{}".format)
    name = factory.LazyAttribute(lambda design: f"{design.chassis} {design.variant}")
    key = factory.LazyAttribute(lambda design: key_of(design.kind, design.chassis, design.variant, 0))
    search = factory.LazyAttribute(lambda design: search_text(design.kind, design.chassis, design.name))
    kind = Kind.MECH
    tons = 50
    weight_class = "medium"
    year = 3000
    bv = 1200

    @classmethod
    def _create(cls, model_class, **fields):
        """A model's own `save()` refuses."""
        return model_class.objects.bulk_create([model_class(**fields)])[0]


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
