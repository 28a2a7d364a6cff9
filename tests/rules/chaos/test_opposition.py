from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product

import pytest

from rules.chaos.opposition import MIXES, Slot, draw, plan_force
from rules.dice import RandomDice
from rules.refusal import Refusal
from rules.ruleset import default_ruleset
from tests.cast import LoadedDice

RULES = default_ruleset()
MENU = [
    *(Slot(kind, weight, fp.value) for kind in ("mech", "vehicle") for weight, fp in RULES.table(f"fp.{kind}").items()),
    Slot("battle_armor", "", Fraction(2)),
    Slot("infantry", "", Fraction(1, 2)),
]
LIGHT, _, HEAVY, ASSAULT = MENU[:4]


def plan(budget, seed=0, menu=MENU, rules=RULES, **options):
    return plan_force(rules, RandomDice(seed), budget, menu, **options)


def fp(slots):
    return sum(slot.fp for slot in slots)


def sensible(slots, budget, mix):
    support = fp(slot for slot in slots if slot.kind != MIXES[mix][0])
    return support <= Fraction(2, 5) * budget and sum(not slot.weight_class for slot in slots) <= max(budget // 12, 1)


@pytest.mark.parametrize("mix", MIXES)
def test_no_sensible_mix_spends_more(mix):
    menu = [slot for slot in MENU if slot.kind in MIXES[mix]]
    forces = [force for size in range(1, 8) for force in combinations_with_replacement(menu, size) if fp(force) < 26]
    for budget in range(6, 26):
        fullest = max(fp(force) for force in forces if fp(force) <= budget and sensible(force, budget, mix))
        for seed in range(3):
            made = plan(budget, seed, mix=mix).new
            assert (fp(made), sensible(made, budget, mix)) == (fullest, True), (budget, made)


def test_large_budgets_are_spent_to_the_point_on_mostly_mechs():
    for budget, seed in product((39, 100, 487, 1920), range(2)):
        made = plan(budget, seed).new
        assert fp(made) == budget
        assert sensible(made, budget, "combined")


def test_the_weight_shifts_the_classes():
    sizes = [
        sum(len(plan(120, seed, mix="mechs", weight=weight).new) for seed in range(5))
        for weight in ("light", "mixed", "heavy")
    ]
    assert sizes[0] > sizes[1] > sizes[2]


def test_a_budget_too_small_for_a_mech_still_gets_an_enemy():
    assert plan(0).new == ()
    assert [fp(plan(budget).new) for budget in range(1, 6)] == [1, 2, 3, 4, 5]
    assert plan(4, mix="mechs").new == (LIGHT,)
    assert plan(4, mix="mechs", earlier=[HEAVY, LIGHT]).kept == (1,)
    assert plan(39, menu=[]).new == ()


def test_pinned_units_are_paid_for_first_and_stay_over_any_budget():
    assert fp(plan(39, pinned=[ASSAULT, Slot("fighter", "heavy", Fraction(12))]).new) <= 11
    assert fp(plan(39, pinned=[ASSAULT]).new) == 23
    assert plan(20, pinned=[ASSAULT, ASSAULT]).new == ()


def test_a_budget_that_comes_back_gets_the_same_force():
    for seed, other in product(range(5), (6, 20, 38, 41, 90)):
        first = plan(39, seed).new
        between = plan(other, seed + 100, earlier=first)
        assert fp(first[place] for place in between.kept) + fp(between.new) == other
        back = plan(39, seed + 200, earlier=[*first, *between.new])
        assert (back.kept, back.new) == (tuple(range(len(first))), ())


def test_odd_house_rules_neither_hang_nor_overspend():
    odd = [Slot("mech", "light", Fraction("6.0001")), Slot("mech", "heavy", Fraction(0)), MENU[-1]]
    rules = RULES.with_house_rules({"opposition.mix.fp_for_each_troop": "0", "opposition.odds.kind.mech": "0"})
    assert 990 < fp(plan(1000, menu=odd, rules=rules).new) <= 1000
    with pytest.raises(Refusal, match="too many to generate"):
        plan(2401)


def test_each_face_of_the_die_falls_on_its_weight():
    assert Counter(draw(LoadedDice(face), [1, 3, 2])[0] for face in range(1, 7)) == {0: 1, 1: 3, 2: 2}
