"""The conclusions of docs/contract-economy.md, from fewer seasons."""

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


def test_the_manual_is_right_to_warn_that_fleeing_pays():
    assert 0 < growth(Company(0, token=True, flees=True)) < 3_000_000
    assert growth(Company(0, flees=True)) > growth(Company(75))


def test_fleeing_does_not_pay_if_failure_earns_nothing():
    strict = RULES.with_house_rules({"contract.failure_share": "0"})
    assert max(seasons(strict, Company(0, flees=True), runs=3, seed=1)) == -12 * (80_250 + 120_000)


def test_a_seed_gives_the_same_report():
    tables = report(RULES, runs=2, seed=1)
    assert tables == report(RULES, runs=2, seed=1)
    assert [tables.count(f"| {name} |") for name in COMPANIES] == [2] * 6
