from dataclasses import replace
from fractions import Fraction

from rules import economy
from rules.working import Worked
from tests.rules.specimens import RULES, marks, mech, platoon

FORTUNE = replace(RULES, fortune=True)
BILL = Worked("Healing", "SP").plus("One wound", 30)


def test_a_chaos_economy_charges_sp_and_ignores_a_designs_cost():
    assert economy.charged(RULES, BILL) == BILL
    assert economy.said(RULES, 75) == "75 SP"
    assert economy.unit_value(RULES, mech(), 3_500_000).whole == 500


def test_a_fortune_economy_converts_a_bill_once():
    bill = economy.charged(FORTUNE, BILL)
    assert (bill.whole, bill.unit) == (300_000, "C-bills")
    assert economy.charged(FORTUNE, bill) == bill
    assert economy.said(FORTUNE, 0) == "0 C-bills"


def test_a_design_with_no_cost_takes_its_chaos_price():
    assert economy.unit_value(FORTUNE, mech(), 3_500_000).whole == 3_500_000
    unknown = economy.unit_value(FORTUNE, mech(), None)
    assert (unknown.whole, unknown.unit) == (5_000_000, "C-bills")
    assert "ours" in marks(unknown)
    assert economy.unit_value(FORTUNE, platoon(7), 0).whole == 250_000


def test_what_a_force_starts_with():
    chaos, fortune = RULES.economy, FORTUNE.economy
    assert (chaos.starting_purse, chaos.warchest_currency, chaos.starting_crews) == (1_000, "wp", [])
    assert (fortune.starting_purse, fortune.warchest_currency) == (40_000_000, "cbills")
    assert fortune.starting_crews == [(4, 4), *[(4, 5)] * 3, *[(5, 6)] * 4]
    assert fortune.starts_with == "40,000,000 C-bills and 8 crews"


def test_a_roster_has_no_limit_unless_a_house_rule_sets_one():
    house = {"company.most_units": "6"}
    assert FORTUNE.economy.most_units is None
    assert FORTUNE.with_house_rules(house).economy.most_units == 6
    assert RULES.with_house_rules(house).economy.most_units is None


def test_costs_beyond_the_cbills_on_hand_come_out_of_sp_and_are_then_owed():
    assert RULES.economy.shortfall(1_000_001, sp=40, rate=Fraction(2)) == (40, 31)
    assert RULES.economy.shortfall(100_000, sp=40, rate=Fraction(2)) == (10, 0)
    assert FORTUNE.economy.shortfall(1_000_001, sp=0, rate=Fraction(2)) == (0, 1_000_001)
