"""The forced sale's advice, against trying every set by the rules themselves."""

import random
from decimal import Decimal
from itertools import combinations

import pytest

from campaigns.core.models import Force
from campaigns.market.advice import DebtAdvice
from campaigns.roster.models import Unit
from campaigns.roster.purse import rates_for
from campaigns.roster.selectors import Roster
from rules.chaos.money import worth_in_wp
from rules.ruleset import default_ruleset
from tests.play import fund

RULES = default_ruleset()


def indebted(seed, size, most_debt):
    luck = random.Random(seed)
    units = [
        Unit(
            name=f"Unit {n}",
            kind=luck.choice(["mech", "mech", "vehicle", "infantry"]),
            tons=Decimal(50),
            tech_base=luck.choice(["inner_sphere", "inner_sphere", "clan"]),
            rules_level=luck.choice(["introductory", "standard"]),
            damage=luck.choice(["none"] * 5 + ["destroyed"]),
            downtime=int(luck.random() < 0.1),
            worth=Decimal(luck.randrange(90, 1500)),
        )
        for n in range(size)
    ]
    purse = {"debt": luck.randrange(most_debt // 4, most_debt), "sp": luck.randrange(90), "cbills": 55_000}
    return Roster(RULES, Force(formation="lance", best_rate=Decimal(luck.choice([0, 2])), **purse), units, [])


def clears(advice, sold):
    force = advice.roster.force
    rates = rates_for(RULES, force, (unit for unit in advice.roster.units if unit not in sold))
    return worth_in_wp(RULES, wp=0, sp=force.sp + fetched(advice, sold), cbills=force.cbills, rates=rates) >= force.debt


def fetched(advice, sold):
    return sum(advice.prices[unit] for unit in sold)


@pytest.mark.parametrize("seed", range(8))
def test_no_cheaper_set_clears_the_debt(seed):
    advice = DebtAdvice(indebted(seed, 10, 1200))
    every_set = (chosen for size in range(11) for chosen in combinations(advice.prices, size))
    least = next(each for each in sorted(every_set, key=lambda each: fetched(advice, each)) if clears(advice, each))
    units, exact = advice.suggestion
    assert (exact, clears(advice, units), fetched(advice, units)) == (True, True, fetched(advice, least))
    assert [advice.clears([unit]) for unit in advice.prices] == [clears(advice, [unit]) for unit in advice.prices]


def test_a_huge_force_gets_a_set_with_nothing_to_spare_and_no_claim_that_it_is_the_least():
    advice = DebtAdvice(indebted(1, 120, 1000))
    units, exact = advice.suggestion
    assert (exact, clears(advice, units)) == (False, True)
    assert not any(clears(advice, set(units) - {unit}) for unit in units)


def test_no_unit_is_said_to_clear_a_debt_that_the_purse_clears(game, force):
    fund(game, force, debt=100)
    page = game.player.client.get(force.url("sell")).text
    assert ("Clears the debt" in page, "for the least" in page, "move the rate" in page) == (True, True, True)
    fund(game, force, sp=50, debt=100)
    assert "Clears the debt" not in game.player.client.get(force.url("sell")).text


@pytest.mark.parametrize("seed", range(8))
def test_a_search_cut_short_still_comes_near_the_least(seed, monkeypatch):
    whole = DebtAdvice(indebted(seed, 16, 2000))
    units, exact = whole.suggestion
    monkeypatch.setattr("campaigns.market.advice.MOST_SETS", 200)
    cut = DebtAdvice(whole.roster)
    assert (exact, cut.suggestion.exact, clears(cut, cut.cheapest())) == (True, False, True)
    assert fetched(cut, cut.cheapest()) <= 1.03 * fetched(whole, units)
