from dataclasses import replace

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
