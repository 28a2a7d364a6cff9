"""The fields that describe a unit, which mean the same in every calculator."""

from dataclasses import fields
from fractions import Fraction

from campaigns.reference.calculator import Values
from campaigns.reference.fields import Choice, Exact, Whole
from rules.units import Damage, Kind, Motive, RulesLevel, Spec, TechBase

MOST_UNITS = 500
MOST_TROOPERS = 1000
WORST_SKILL = 8

# A serializer copies the fields that it declares, so these can be shared.
KIND = Choice("Kind", Kind)
TONS = Exact(Fraction(1, 1000), 10**7, required=False, help_text="The whole unit's. Required if it bears on the sum.")
TROOPERS = Whole(
    1, MOST_TROOPERS, required=False, help_text="Troopers, suits or ProtoMechs. Required if they bear on the sum."
)
TECH_BASE = Choice("TechBase", TechBase, default=TechBase.INNER_SPHERE)
RULES_LEVEL = Choice("RulesLevel", RulesLevel, default=RulesLevel.INTRODUCTORY)
MOTIVE = Choice("Motive", Motive, default=Motive.FOOT)
DAMAGE = Choice("Damage", Damage, default=Damage.NONE)


def spec(values: Values) -> Spec:
    return Spec(**{field.name: values[field.name] for field in fields(Spec) if field.name in values})
