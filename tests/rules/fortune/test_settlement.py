from dataclasses import replace
from fractions import Fraction

import pytest

from rules.fortune import settlement
from rules.fortune.settlement import Service
from rules.units import Damage
from tests.rules.specimens import RULES, marks

WIN = Service(6_000_000, True, 300, Fraction(300))
SPOILS = {"bonus": 90_000, "holds_field": True, "salvage_percent": 50, "salvage": [("Wreck", 1_200_000)]}
LOSSES = {"loss_percent": 20, "losses": [("Hatchetman", 1_526_618)]}


def lines(**changes):
    return [line.whole for line in vars(settlement.statement(RULES, replace(WIN, **changes))).values()]


def test_repairs_and_salvage_share_out_the_printed_hatchetman():
    bills = [settlement.repair_bill(RULES, 7_633_090, damage).whole for damage in Damage]
    assert bills == [0, 152_662, 1_526_618, 2_289_927, 6_106_472]
    assert settlement.salvage_worth(RULES, 7_633_090, "destroyed") == 1_526_618


def test_a_full_statement():
    assert lines(**SPOILS, **LOSSES) == [6_000_000, 90_000, 600_000, 305_324, 600_000]


def test_borrowed_tons_cut_every_income_but_compensation():
    borrowed = lines(own_tons=Fraction(200), borrowed_tons=Fraction(100), **SPOILS, **LOSSES)
    assert borrowed == [4_000_000, 60_000, 400_000, 305_324, 400_000]


@pytest.mark.parametrize(("tons", "pay"), [(225, 6_000_000), (224, 5_973_333), (20, 533_333), (0, 0)])
def test_pay_shrinks_below_three_quarters_of_the_limit(tons, pay):
    assert lines(own_tons=Fraction(tons))[0] == pay


def test_the_cut_is_marked_as_ours_only_when_the_force_is_too_small():
    light = replace(WIN, own_tons=Fraction(200))
    assert marks(settlement.statement(RULES, light).mission_pay) == ["ours"]
    assert marks(settlement.statement(RULES, replace(light, borrowed_tons=Fraction(100))).mission_pay) == ["printed"]


def test_failure_halves_only_the_mission_pay_and_a_line_rounds_once():
    assert lines(success=False, pay=1001, **SPOILS)[:3] == [501, 90_000, 600_000]
    assert lines(success=False, pay=1001, own_tons=Fraction(150), borrowed_tons=Fraction(150))[0] == 250


def test_salvage_needs_the_field_and_paid_transport_costs_nothing():
    assert lines(**SPOILS | {"holds_field": False}, paid_transport=True) == [6_000_000, 90_000, 0, 0, 0]


def test_upkeep_and_salaries():
    assert settlement.upkeep_cost(RULES, 32_000_200).whole == 80_001
    each = [settlement.salaries(RULES, [gunnery]).whole for gunnery in range(7)]
    assert each == [80_000, 80_000, 80_000, 40_000, 20_000, 10_000, 10_000]
    assert settlement.salaries(RULES, [4] * 4 + [5] * 4).whole == 120_000


def test_the_upkeep_share_is_shown_in_full():
    assert str(RULES["contract_cost.upkeep"]) == "0.0025"


@pytest.mark.parametrize(
    ("held", "size", "attacker", "success", "bonus", "change"),
    [
        (0, "small", False, True, 0, 1),
        (0, "medium", True, True, 0, 3),
        (-5, "large", True, True, 3, 7),
        (0, "large", True, False, 3, -3),
        (-4, "medium", False, False, 0, -1),
        (-5, "small", False, False, 0, 0),
        (-9, "small", False, False, 0, 0),
    ],
)
def test_faction_points(held, size, attacker, success, bonus, change):
    points = settlement.faction_points(RULES, held, size=size, attacker=attacker, success=success, bonus=bonus)
    assert points.whole == change


def test_likely_repairs_weigh_each_bill_by_its_chance():
    bills = {"minor": 20_000, "heavy": 200_000, "crippled": 300_000, "destroyed": 800_000}
    assert settlement.likely_repairs(RULES, [bills] * 2).whole == 2 * (8_000 + 50_000 + 30_000 + 40_000)


@pytest.mark.parametrize(("tons", "bid"), [(300, 600_000), (100, 450_000)])
def test_the_break_even_bid_pays_the_costs(tons, bid):
    cost = settlement.transport_cost(RULES, Fraction(tons))
    assert settlement.break_even(RULES, [cost], limit=300, own_tons=Fraction(tons)).whole == bid
    assert lines(pay=bid, own_tons=Fraction(tons))[0] == cost.whole


def test_a_broken_contract_pays_nothing_and_costs_its_transport_whatever_the_clauses():
    assert lines(broken=True, paid_transport=True, bonuses=["club"], **SPOILS, **LOSSES) == [0, 0, 0, 0, 600_000]


@pytest.mark.parametrize(("held", "change"), [(10, -6), (0, -5), (-5, 0)])
def test_it_loses_twice_the_faction_points_down_to_the_floor(held, change):
    lost = settlement.faction_points(RULES, held, size="large", attacker=True, success=False, broken=True)
    assert lost.whole == change


def test_the_club_and_paint_bonuses_add_to_the_gms_and_are_shared_like_it():
    assert (
        lines(bonus=50_000, bonuses=["club", "painted"], own_tons=Fraction(150), borrowed_tons=Fraction(150))[1]
        == 150_000
    )
