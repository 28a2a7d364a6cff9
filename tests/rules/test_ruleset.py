from fractions import Fraction

import pytest

from rules.refusal import Refusal
from rules.ruleset import Figure, ruleset_under
from rules.working import Mark
from tests.rules.specimens import RULES


def test_decimals_in_the_tables_are_exact():
    assert RULES["specialization.mountain_troops"].value == Fraction(3, 10)


def test_a_row_has_its_tables_mark_unless_it_has_its_own():
    assert [figure.mark for figure in RULES.table("repair.clan").values()] == ["printed"] * 3 + ["ours"]


def test_a_house_rule_changes_one_figure_for_one_campaign():
    house = RULES.with_house_rules({"market.sp": "12.5", "no.such.figure": "1"})
    assert house["market.sp"] == Figure(Fraction(25, 2), Mark.HOUSE)
    assert set(house.figures) == set(RULES.figures)
    assert RULES["market.sp"] == Figure(Fraction(75), Mark.PRINTED)


def test_a_stored_house_rule_that_is_not_known_is_named():
    with pytest.raises(Refusal, match=r"does not know the house rule market\.gone"):
        ruleset_under({"market.sp": "20", "market.gone": "1"})
