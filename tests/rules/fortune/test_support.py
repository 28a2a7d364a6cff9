import pytest

from rules.bv import adjusted_bv, piloting_column
from rules.fortune.support import Fielded, side_bv, support_budget
from tests.rules.specimens import RULES


def percent(gunnery, piloting):
    return adjusted_bv("Unit", 100, gunnery, piloting).whole


def test_the_row_and_column_of_a_regular_crew():
    assert [percent(4, piloting) for piloting in range(9)] == [138, 132, 126, 120, 110, 100, 95, 90, 85]
    assert [percent(gunnery, 5) for gunnery in range(9)] == [175, 160, 140, 120, 100, 90, 85, 80, 75]
    assert [percent(skill, skill) for skill in range(9)] == [242, 211, 176, 144, 110, 90, 81, 72, 64]


def test_a_worse_skill_is_always_cheaper():
    for fixed in range(9):
        for skill in range(8):
            assert percent(fixed, skill) > percent(fixed, skill + 1)
            assert percent(skill, fixed) > percent(skill + 1, fixed)


@pytest.mark.parametrize(
    ("bv", "skills", "adjusted"), [(1897, (3, 4), 2504), (1015, (4, 4), 1117), (100, (-1, 9), 150)]
)
def test_adjusted_bv_rounds_halves_up_and_clamps_skills(bv, skills, adjusted):
    assert adjusted_bv("Unit", bv, *skills).whole == adjusted


@pytest.mark.parametrize(
    ("kind", "motive", "piloting", "column"),
    [
        ("mech", "foot", 3, 3),
        ("protomech", "foot", 3, 5),
        ("infantry", "mechanized", 3, 5),
        ("infantry", "jump", 4, 4),
        ("infantry", "foot", None, 8),
        ("battle_armor", "foot", 4, 4),
        ("battle_armor", "foot", None, 5),
    ],
)
def test_units_with_no_piloting_skill_use_a_fixed_column(kind, motive, piloting, column):
    assert piloting_column(kind, motive, piloting) == column


def test_each_unit_is_rounded_before_it_is_added():
    assert side_bv(RULES, [Fielded(1015, 4, 4)] * 2).whole == 2234


def test_c3_adds_a_twentieth_of_the_linked_units_adjusted_sum():
    assert side_bv(RULES, [Fielded(1000, 3, 4, c3=True), Fielded(1010, c3=True), Fielded(500)]).whole == 2830 + 117


@pytest.mark.parametrize(("one", "other", "budget"), [(3850, 4760, 728), (4760, 3850, 728), (0, 2, 1), (900, 900, 0)])
def test_the_budget_is_four_fifths_of_the_gap_rounded_down(one, other, budget):
    assert support_budget(RULES, one, other).whole == budget
