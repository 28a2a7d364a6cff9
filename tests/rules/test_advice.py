"""Each piece of advice against brute force."""

import math
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, compress, product

import pytest

from rules import knapsack
from rules.advice import Candidate, Harm, Limit, Measure, Purse, best_repairs, harms, outlook, suggest_force
from rules.chaos.money import Rates
from rules.chaos.tracks import Objective, Option, after_earning, earnings
from rules.ruleset import default_ruleset
from rules.units import Damage, Kind, Spec

RULES = default_ruleset()
SIZES = [(6, 20), (6, 35), (9, 55), (12, 60), (12, 75), (16, 100), (5, 40), (2, 4), (Fraction(1, 2), Fraction(5, 2))]


def subsets(items):
    return (chosen for size in range(len(items) + 1) for chosen in combinations(items, size))


def roster(dice):
    def unit():
        fp, tons = dice.choice(SIZES)
        bv = dice.choice([None, 1000, *[int(tons * dice.uniform(15, 35))] * 8])
        hurt = (Harm("repair", "heavy damage", bv // 3),) if bv and dice.random() < 0.3 else ()
        return Candidate("Unit", Fraction(fp), Fraction(tons), bv, hurt)

    return [unit() for _ in range(dice.randint(1, 8))]


@pytest.mark.parametrize("measures", [each for each in subsets(Measure) if 1 <= len(each) <= 2], ids="+".join)
def test_a_suggested_force_equals_brute_force(measures):
    by_bv = Measure.BV in measures
    for seed in range(60):
        dice = random.Random(seed)
        units = roster(dice)
        limits = [Limit(m, sum(unit.cost(m) for unit in units) * Fraction(dice.randint(5, 80), 100)) for m in measures]

        def legal(force, limits=limits):
            binding = [each for each in limits if each.measure != Measure.FP or len(force) > 1]
            within = all(sum(unit.cost(each.measure) for unit in force) <= each.most for each in binding)
            return within and not (by_bv and any(unit.bv is None for unit in force))

        def strength(force):
            return sum((unit.bv or 0) - (0 if by_bv else unit.lost) for unit in force)

        found = suggest_force(units, limits)
        force = [units[place] for place in found.places]
        assert found.proven
        assert legal(force), seed
        assert found.strength.value == strength(force) == max(map(strength, filter(legal, subsets(units)))), seed


def test_120_units_agree_with_a_plain_table():
    dice = random.Random(1)
    costs = [dice.choice(SIZES[:-1])[0] for _ in range(120)]
    values = [int(cost * dice.uniform(80, 140)) for cost in costs]
    table = [0] * 401
    for cost, value in zip(costs, values, strict=True):
        table = table[:cost] + [max(old, less + value) for old, less in zip(table[cost:], table, strict=False)]
    assert sum(values[place] for place in knapsack.best_choice(values, (costs, 400)).places) == table[400]


def test_a_search_that_is_cut_short_says_so(monkeypatch):
    problem = [5, 4, 4, 3], ([1, 9, 5, 1], 10), ([9, 1, 5, 2], 10)
    assert knapsack.best_choice(*problem).proven
    monkeypatch.setattr(knapsack, "MOST_TRIES", 1)
    assert not knapsack.best_choice(*problem).proven


def test_the_repairs_are_the_cheapest_of_the_best():
    for seed in range(150):
        dice = random.Random(seed)
        jobs = [
            (dice.choice([0, 50, dice.randint(1, 400)]), dice.choice([0, 100, dice.randint(1, 900)])) for _ in range(8)
        ]
        budget = dice.randint(0, 900)

        def merit(chosen):
            return sum(bv for _, bv in chosen), -sum(cost for cost, _ in chosen)

        best = max(merit(chosen) for chosen in subsets(jobs) if -merit(chosen)[1] <= budget)
        assert merit([jobs[place] for place in best_repairs(jobs, budget)]) == best, seed


def test_the_sum_to_spend_is_the_largest_that_leaves_enough():
    rates = [Rates(Fraction(1, 2)), Rates(Fraction(15, 4)), Rates(Fraction(1), Fraction(3))]
    for sp, cbills, rate, keep in product((0, 17), (0, 55_000), rates, (0, 9, 14, 99)):
        purse = Purse(12, sp, cbills, rate)
        fine = [bill for bill in range(70) if (left := purse.left_after(RULES, bill)) is not None and left >= keep]
        assert purse.spendable(RULES, keep) == max(fine, default=0)


def test_what_each_harm_takes():
    def lost(kind=Kind.MECH, damage=Damage.HEAVY, rules=RULES, **more):
        return {harm.work: harm.bv for harm in harms(rules, Spec(kind, troopers=4, damage=damage), 1000, **more)}

    assert lost(dry=True, wounds=2) == {"repair": 300, "rearm": 50, "heal": 80}
    assert lost(damage=Damage.CRIPPLED, dry=True) == {"repair": 1000}
    assert lost(Kind.BATTLE_ARMOR, casualties=1, suits=2) == {"replace": 250, "repair": 50}
    assert lost(rules=RULES.with_house_rules({"advice.bv_lost.heavy": "2"}), dry=True) == {"repair": 1000, "rearm": 0}


@pytest.mark.parametrize(("refit", "strict"), list(product((False, True), "01")))
def test_the_chance_of_debt_equals_playing_every_result(refit, strict):
    rules = RULES.with_house_rules({"switch.bonus_needs_objective": strict})
    goals = [(101, Fraction(7, 10)), (200, Fraction(1, 4)), (0, Fraction(1, 2)), (101, Fraction(1, 3))]
    options, debts = [Option(75, True), Option(50, True), Option(-100, True), Option(60)], Counter()
    for met in product((False, True), repeat=len(goals)):
        earned = earnings(rules, [Objective(wp, True) for wp, _ in compress(goals, met)], options, refit=refit)
        chance = math.prod(odds if done else 1 - odds for (_, odds), done in zip(goals, met, strict=True))
        debts[after_earning(earned.whole, wp=0, debt=126).debt] += chance
    found = outlook(rules, -126, goals, options, refit=refit)
    assert 0 < found.debt.value == 100 * (1 - debts[0]) < 100
    assert found.worst == -max(debts)


def test_a_joined_force_earns_its_share_rounded_down():
    found = outlook(RULES, 0, [(200, Fraction(1, 2))], [Option(-25, True)], share_percent=50)
    assert (found.worst, found.best) == (-13, 87)
