import pytest

from rules.refusal import Refusal
from rules.units import Damage, Kind, WeightClass, typical_tons, weight_class, worst


def test_only_mechs_vehicles_and_fighters_have_weight_classes():
    assert [kind for kind in Kind if weight_class(kind, 50)] == ["mech", "vehicle", "fighter"]


@pytest.mark.parametrize("kind", [Kind.MECH, Kind.VEHICLE])
def test_a_typical_tonnage_lies_in_its_class(kind):
    assert [weight_class(kind, typical_tons(kind, weight)) for weight in WeightClass] == list(WeightClass)


def test_there_are_no_assault_fighters():
    with pytest.raises(Refusal, match="light, medium or heavy"):
        typical_tons(Kind.FIGHTER, WeightClass.ASSAULT)


def test_damage_is_ordered_by_severity_and_not_by_name():
    assert worst(Damage.MINOR, Damage.CRIPPLED, Damage.HEAVY) == Damage.CRIPPLED
