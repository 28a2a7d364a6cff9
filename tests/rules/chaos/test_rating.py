from fractions import Fraction

import pytest

from rules.chaos.rating import force_points, force_rating, points
from rules.units import Formation
from tests.rules.specimens import RULES, marks, mech, platoon, unit


def rated(units, formation=Formation.LANCE):
    return force_rating(RULES, units, formation)


@pytest.mark.parametrize("table", ["fp", "cp"])
@pytest.mark.parametrize(
    ("kind", "by_tons"),
    [
        ("mech", {35: 6, 40: 9, 55: 9, 60: 12, 75: 12, 80: 16}),
        ("vehicle", {39: 4, 40: 5, 59: 5, 60: 7, 79: 7, 80: 10}),
        ("fighter", {45: 6, 50: 9, 70: 9, 75: 12, 100: 12}),
    ],
)
def test_points_on_each_side_of_every_weight_class(table, kind, by_tons):
    assert {tons: points(RULES, table, unit(kind, tons)).amount for tons in by_tons} == by_tons


def test_points_of_everything_else():
    others = [platoon(), platoon(level="advanced"), unit("battle_armor"), unit("protomech", troopers=3)]
    fp = force_points(RULES, [*others, unit("dropship", 3600), mech(damage="destroyed"), mech(damage="crippled")])
    assert [step.amount for step in fp.steps] == [0.5, 1, 2, 6, 0, 0, 9]
    assert marks(fp) == ["printed"] * 3 + ["ours"] * 3 + ["printed"]


def test_the_printed_company_rates_83_percent():
    rating = rated([mech()] * 4 + [mech(level="standard")] * 6 + [mech(level="standard", clan=True)] * 2)
    assert (rating.technology.whole, rating.letter, rating.size.whole) == (83, "B", 3)
    assert 100 * rating.rate.value == 450


@pytest.mark.parametrize(("formation", "full"), [(Formation.LANCE, 4), (Formation.STAR, 5), (Formation.LEVEL_II, 6)])
def test_the_size_modifier_rounds_up_and_is_at_least_one(formation, full):
    assert [rated([mech()] * size, formation).size.whole for size in (0, 1, full, full + 1)] == [1, 1, 1, 2]


@pytest.mark.parametrize(
    ("percents", "letter", "multiplier", "mark"),
    [
        ((0, 15), "F", Fraction(1, 2), "derived"),
        ((16, 45), "D", 1, "derived"),
        ((46, 65), "C", Fraction(5, 4), "derived"),
        ((66, 85), "B", Fraction(3, 2), "printed"),
        ((86, 100), "A", 2, "derived"),
    ],
)
def test_both_ends_of_each_technology_band(percents, letter, multiplier, mark):
    for percent in percents:
        rating = rated([mech(level="advanced")] * percent + [mech()] * (100 - percent))
        assert (rating.letter, rating.rate.value, marks(rating.rate)) == (letter, 25 * multiplier, [mark])


def test_the_percentage_rounds_down_before_it_is_looked_up():
    rating = rated([mech(level="standard")] * 6 + [mech()])
    assert (rating.technology.whole, rating.letter) == (85, "B")


def test_infantry_counts_toward_size_but_not_technology():
    rating = rated([mech(level="standard"), unit("battle_armor"), *[platoon(clan=True, level="advanced")] * 3])
    assert (rating.size.whole, rating.technology.whole) == (2, 50)
    assert rated([platoon(level="advanced")]).technology.whole == 0


def test_wrecks_and_ships_count_toward_neither_rating():
    rating = rated([*[mech()] * 4, mech(clan=True, damage="destroyed"), unit("dropship", 5000, clan=True)])
    assert (rating.size.whole, rating.technology.whole) == (1, 0)
