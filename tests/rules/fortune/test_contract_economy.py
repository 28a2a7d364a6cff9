"""The conclusions of docs/develop/contract-economy.md, from fewer seasons."""

from functools import cache
from statistics import mean

from scripts.simulate_contracts import COMPANIES, Company, report, seasons
from tests.rules.specimens import RULES


@cache
def growth(company):
    return mean(seasons(RULES, company, runs=30, seed=3025))


def test_a_company_that_wins_three_in_four_grows():
    assert growth(Company(75)) > 15_000_000


def test_a_company_that_wins_one_in_four_shrinks():
    assert growth(Company(25)) < -5_000_000


def test_a_token_unit_that_fights_loses_money():
    assert growth(Company(0, token=True)) < -2_000_000


def test_fleeing_unharmed_loses_money_in_every_season():
    standing_costs = 12 * (80_250 + 120_000)
    assert set(seasons(RULES, Company(0, token=True, flees=True), runs=3, seed=1)) == {-standing_costs - 12 * 40_000}
    assert max(seasons(RULES, Company(0, flees=True), runs=10, seed=1)) < -standing_costs - 12 * 200_000


def test_a_seed_gives_the_same_report():
    tables = report(RULES, runs=2, seed=1)
    assert tables == report(RULES, runs=2, seed=1)
    assert [tables.count(f"| {name} |") for name in COMPANIES] == [2] * 7
