from collections import Counter
from fractions import Fraction

import pytest

from rules.bv import adjusted_bv
from rules.chaos.lineups import Held, Option, Order, choose_lineup, price_with
from rules.chaos.opposition import Slot
from rules.dice import RandomDice
from rules.ruleset import default_ruleset

RULES = default_ruleset()
CLASSES = {"light": (432, 594, 875), "medium": (1041, 1101, 1272), "heavy": (1299, 1363, 1399), "assault": (1519, 1897)}
OPTIONS = [
    *(
        Option(Slot("mech", weight, RULES[f"fp.mech.{weight}"].value), f"{weight}{bv}", bv)
        for weight, strengths in CLASSES.items()
        for bv in strengths
    ),
    Option(Slot("vehicle", "heavy", RULES["fp.vehicle.heavy"].value), "tank", 605),
    Option(Slot("fighter", "light", Fraction(6)), "in no mix", 700),
    Option(Slot("infantry", "", Fraction(1, 2)), "platoon", 75),
]


def crews(place):
    return ((4, 5), (3, 4), (5, 6))[place % 3]


def choose(budget, seed=0, *, by_bv=True, pinned=(), earlier=(), led=False, **order):
    order = Order(budget, by_bv, **order)
    return choose_lineup(RULES, RandomDice(seed), order, OPTIONS, crews, pinned=pinned, earlier=earlier, led=led)


def held(lineup):
    chosen = (OPTIONS[option] for option in lineup.new)
    return [Held(each.slot.kind, each.model, price_with(each, crews(place))) for place, each in enumerate(chosen)]


def total(units):
    return sum(unit.price for unit in units)


def test_a_price_is_the_adjusted_bv():
    for option in OPTIONS[:-1]:
        assert price_with(option, (3, 5)) == adjusted_bv("", option.bv, 3, 5).whole
    assert price_with(OPTIONS[-1], (3, 5)) == adjusted_bv("", 75, 3, 8).whole


@pytest.mark.parametrize("budget", [2500, 4777, 15_000, 45_000])
def test_it_meets_the_budget_with_a_sensible_and_varied_mix(budget):
    forces = [held(choose(budget, seed)) for seed in range(20)]
    for units in forces:
        assert abs(total(units) - budget) <= budget / 20
        assert "fighter" not in {unit.kind for unit in units}
        assert total(unit for unit in units if unit.kind != "mech") <= budget * 0.4
        assert sum(unit.kind == "infantry" for unit in units) <= max(budget // 1500, 1)
    assert len({tuple(units) for units in forces}) > 10


@pytest.mark.parametrize("by_bv", [True, False])
def test_it_keeps_to_the_stock_and_the_cap(by_bv):
    stock = {option.model: 1 for option in OPTIONS[2:]}
    for seed in range(20):
        lineup = choose(7500 if by_bv else 58, seed, by_bv=by_bv, stock=stock, most_units=5)
        assert (lineup.fits, len(lineup.new) <= 5) == (True, True)
        assert Counter(unit.model for unit in held(lineup)) <= Counter(stock)
        assert by_bv or sum(OPTIONS[option].slot.fp for option in lineup.new) <= 58


def test_what_cannot_fill_the_budget_says_so_and_comes_as_near_as_it_can():
    short = choose(9000, stock={"light432": 2, "tank": 7})
    assert (short.fits, Counter(unit.model for unit in held(short))) == (False, {"light432": 2, "tank": 7})
    capped = choose(9000, most_units=2)
    assert (capped.fits, [unit.model for unit in held(capped)]) == (False, ["assault1897"] * 2)
    assert [unit.model for unit in held(choose(100, mix="mechs"))] == ["light432"]
    assert choose(5000, stock={}).new == ()


def test_a_budget_that_goes_away_and_comes_back_gets_the_same_force():
    for seed in range(10):
        first = held(choose(9000, seed, mix="mechs"))
        smaller = choose(4000, seed, mix="mechs", earlier=first)
        assert abs(total(held(smaller)) + total(first[place] for place in smaller.kept) - 4000) <= 200
        again = choose(9000, seed, mix="mechs", earlier=first + held(smaller))
        assert (again.kept, again.new) == (tuple(range(len(first))), ())


def test_a_commander_stays_where_another_unit_would_give_way():
    stock, leader = {"medium1041": 1, "light432": 1}, [Held("mech", "light432", 432)]
    assert choose(1041, stock=stock, earlier=leader).kept == ()
    assert choose(1041, stock=stock, earlier=leader, led=True).kept == (0,)
    assert choose(2000, pinned=[Held("mech", "assault1897", 4000)]).new == ()
