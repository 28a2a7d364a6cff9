import pytest

from rules import house
from rules.refusal import Refusal
from rules.ruleset import default_ruleset

RULES = default_ruleset()


def test_every_default_lies_in_its_own_range():
    assert [key for key, figure in RULES.figures.items() if figure.value not in house.span_of(key)] == []
    assert house.checked({key: house.written(figure.value) for key, figure in RULES.figures.items()}) == {}


@pytest.mark.parametrize(("typed", "value"), [("1,5", "1.5"), (" 1,500 ", "1500"), ("3/4", "0.75"), (".50", "0.5")])
def test_figures_are_read_as_people_type_them(typed, value):
    assert house.checked({"repair.mech.heavy": typed}) == {"repair.mech.heavy": value}


@pytest.mark.parametrize(
    ("figures", "message"),
    [
        ({"formation.lance": "0"}, "a whole number from 1 to 36"),
        ({"formation.lance": "4.5"}, "a whole number"),
        ({"xp.kill": "0.3"}, "in steps of 0.5"),
        ({"market.sp": "1e999999"}, "must be"),
        ({"market.sp": ""}, "must be"),
        ({"technology.least.b": "90"}, "must be above B"),
        ({"ambush.range.short.pistol": "9"}, "must be above Pistol"),
        ({"ambush.pierced.maneuver": "7"}, "must be above Maneuver"),
        ({"generator.terms.least_cost": "500"}, "Most Cost .* must not be below Least Cost"),
        ({"repair.mech.dented": "1"}, "no figure called"),
    ],
)
def test_a_figure_that_would_break_a_rule_is_refused(figures, message):
    with pytest.raises(Refusal, match=message):
        house.checked(figures)
