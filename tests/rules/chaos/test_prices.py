from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.chaos.prices import experimental_item_price, purchase_price, sale_price
from rules.units import Damage, Kind, Motive, RulesLevel, Spec, TechBase
from tests.rules.specimens import RULES, marks, mech, platoon, unit


def price(spec):
    return purchase_price(RULES, spec).whole


@pytest.mark.parametrize(
    ("kind", "prices"),
    [
        ("mech", [100, 200, 300, 500]),
        ("fighter", [100, 200, 300, 500]),
        ("vehicle", [50, 100, 150, 200]),
        ("protomech", [25] * 4),
        ("dropship", [100] * 4),
        ("jumpship", [100] * 4),
        ("battle_armor", [250] * 4),
    ],
)
def test_ten_tons_or_five_suits_at_each_rules_level_and_double_for_the_clans(kind, prices):
    assert [price(unit(kind, 10, troopers=5, level=level)) for level in RulesLevel] == prices
    assert [price(unit(kind, 10, troopers=5, level=level, clan=True)) / 2 for level in RulesLevel] == prices


@pytest.mark.parametrize(("motive", "ten"), [("foot", 35), ("jump", 70), ("motorized", 140), ("mechanized", 200)])
def test_troopers_cost_double_from_advanced_rules_but_not_for_being_clan(motive, ten):
    prices = [price(platoon(10, motive=motive, level=level, clan=True)) for level in RulesLevel]
    assert prices == [ten, ten, 2 * ten, 2 * ten]


def test_hiring_rounds_the_total_up_and_selling_rounds_it_down():
    assert (price(platoon(21)), sale_price(RULES, platoon(21)).whole) == (74, 73)


def test_a_sale_at_each_level_of_damage():
    assert [sale_price(RULES, mech(damage=damage)).whole for damage in Damage] == [500, 400, 300, 250, 100]
    assert marks(sale_price(RULES, mech())) == ["printed", "ours"]


def test_troops_sell_by_their_survivors_whatever_their_damage():
    assert sale_price(RULES, platoon(28, damage="crippled"), casualties=21).whole == 24
    assert sale_price(RULES, unit("battle_armor", troopers=5, clan=True, damage="heavy"), casualties=1).whole == 400


def test_a_refit_does_not_raise_the_sale_price():
    assert sale_price(RULES, mech(level="experimental", damage="minor"), worth=Fraction(500)).whole == 400


def test_an_experimental_item():
    assert experimental_item_price(RULES).whole == 200


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.builds(
        Spec,
        st.sampled_from(Kind),
        st.fractions(1, 200, max_denominator=10),
        st.integers(1, 30),
        *map(st.sampled_from, (TechBase, RulesLevel, Motive, Damage)),
    )
)
def test_nothing_sells_for_more_than_it_costs(spec):
    assert 0 <= sale_price(RULES, spec).whole <= price(spec)
