from fractions import Fraction

import pytest

from rules.chaos.repairs import Refit, rearm_cost, refit_cost, repair_cost
from rules.refusal import Refusal
from rules.units import Damage, Quirk, RulesLevel
from tests.rules.specimens import RULES, marks, mech, platoon, unit


@pytest.mark.parametrize(
    ("kind", "clan", "bills"),
    [
        ("mech", False, [0, 100, 200, 400, 800]),
        ("fighter", False, [0, 100, 200, 400, 800]),
        ("vehicle", False, [0, 50, 100, 200, 400]),
        ("dropship", False, [0, 200, 400, 800, 1600]),
        ("mech", True, [0, 200, 400, 900, 1800]),
        ("vehicle", True, [0, 150, 300, 700, 1400]),
        ("jumpship", True, [0, 300, 600, 1300, 2600]),
        ("protomech", True, [0, 500, 500, 500, 500]),
        ("battle_armor", True, [0, 12, 12, 12, 12]),
    ],
)
def test_a_hundred_tons_or_four_suits_at_each_level_of_damage(kind, clan, bills):
    work = [repair_cost(RULES, unit(kind, 100, troopers=4, clan=clan, damage=damage)) for damage in Damage]
    assert [(job.sp.whole, job.downtime) for job in work] == list(zip(bills, [0, 0, 0, 1, 2], strict=True))


def test_a_quirk_multiplies_the_whole_bill():
    damaged = mech(55, clan=True, damage="heavy")
    bills = [repair_cost(RULES, damaged, experimental_items=2, quirk=quirk).sp.whole for quirk in (None, *Quirk)]
    assert bills == [420, 315, 525]


def test_a_bill_rounds_up_once_at_the_end():
    # 12.5 × 1.25 is 15.625; rounding the base first would give 17.
    assert repair_cost(RULES, unit("vehicle", 25, damage="minor"), quirk=Quirk.DIFFICULT).sp.whole == 16


def test_the_clan_surcharge_on_a_wreck_is_marked_as_ours():
    assert marks(repair_cost(RULES, mech(clan=True, damage="destroyed")).sp) == ["printed", "ours", "printed"]


@pytest.mark.parametrize(
    ("kind", "bills"), [("mech", [45, 90, 180, 12]), ("fighter", [45, 90, 180, 12]), ("vehicle", [23, 45, 90, 12])]
)
def test_refits_take_no_surcharge(kind, bills):
    work = [refit_cost(RULES, unit(kind, 45, clan=True), refit) for refit in Refit]
    assert [(job.sp.whole, job.downtime) for job in work] == list(zip(bills, [0, 1, 2, 0], strict=True))


def test_infantry_is_not_repaired_and_ships_are_not_refitted():
    with pytest.raises(Refusal, match="replacement troopers"):
        repair_cost(RULES, platoon(damage="heavy"))
    with pytest.raises(Refusal, match="Only 'Mechs, fighters and vehicles"):
        refit_cost(RULES, unit("dropship", 1900), Refit.AB)


def test_ammunition_is_priced_by_the_ton_which_is_our_reading():
    cost = rearm_cost(RULES, dict.fromkeys(RulesLevel, Fraction(1, 2)))
    assert [step.amount for step in cost.steps] == [2.5, 5, 15, 25, 0.5]
    assert marks(cost) == ["ours"] * 4
    assert rearm_cost(RULES, {}).whole == 0
