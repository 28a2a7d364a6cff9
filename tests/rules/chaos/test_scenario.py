"""A track's terms as a force plays them, and the odds of what they pay."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod

import pytest

from campaigns.formats.track_packs import read_pack
from rules.advice import outlook
from rules.chaos.objectives import TrackObjective, best_case, most_paid, worst_case
from rules.chaos.roll_tables import typed_table
from rules.chaos.scenario import Scenario, check_options
from rules.chaos.tracks import Objective, Option, earnings
from rules.refusal import Refusal
from rules.ruleset import default_ruleset
from tests.formats.test_track_packs_2 import FORDS

RULES = default_ruleset()
TERMS = read_pack(FORDS.encode()).tracks[0].terms


def test_options_change_what_was_rolled():
    rolled = TERMS | {"rolls": {"opposing_percent": 6, "opposing_quality": 10}}
    plain, bigger, better = (Scenario.of(rolled, chosen) for chosen in ((), (0, 2), (1,)))
    assert (plain.opposing_percent, plain.opposing_quality, plain.extras, plain.turn_limit) == (125, "veteran", (), 10)
    assert (bigger.opposing_percent, bigger.share_percent, bigger.turn_limit) == (150, 75, 8)
    assert [(each.turn, each.side) for each in bigger.reinforcements] == [(2, "player"), (3, "opposing")]
    assert (better.opposing_quality, better.opposing_size) == ("elite", "125%")
    assert (Scenario.of(TERMS).opposing_size, Scenario.of(TERMS).opposing_troops) == (
        "75–125%",
        "regular to veteran troops",
    )
    with pytest.raises(Refusal, match="More of them and Their best exclude each other"):
        check_options(plain.options, [0, 1, 2])


def test_each_side_has_its_own_objectives_and_edge():
    own, other = Scenario.of(TERMS), Scenario.of(TERMS, other_side=True)
    assert (own.role, own.home_edge, own.salvage_needs, most_paid(own.objectives)) == (
        "attacker",
        "South",
        (0, 1),
        1200,
    )
    assert (other.role, other.home_edge, other.objectives[-1].name) == ("defender", "North", "None across")
    assert (best_case(own.objectives), worst_case(own.objectives)) == ({0: 1, 1: 1, 2: 6, 3: 4, 5: 1}, {4: 1})


def test_a_penalty_is_no_objective_met_and_a_refit_leaves_it_whole():
    strict = RULES.with_house_rules({"switch.bonus_needs_objective": "1"})
    assert earnings(strict, [Objective(-100, True)], [Option(50, True)], refit=False).whole == -100
    assert earnings(RULES, [Objective(75, times=9, most=3), Objective(-100, True)], [], refit=True).whole == 12
    with pytest.raises(Refusal, match="cannot be in a group"):
        earnings(RULES, [Objective(-1, group="a")], [], refit=False)


@pytest.mark.parametrize("typed", ["1-2: 75, 3-5: 100, 6: 125", "6 = 125%; 1–2 75 %;3 to 5:100,"])
def test_a_table_is_read_as_people_type_it(typed):
    assert str(typed_table("opposing_percent", typed)) == "1-2: 75%, 3-5: 100%, 6: 125%"


@pytest.mark.parametrize("refit", [False, True])
def test_the_odds_agree_with_every_result_played_out(refit):
    objectives, options = Scenario.of(TERMS).objectives, [Option(100, True), Option(-30, True)]
    odds, expected = [Fraction(place + 1, 8) for place in range(len(objectives))], Counter()
    for times in product(*(range(each.full_times + 1) for each in objectives)):
        rows = list(zip(objectives, times, odds, strict=True))
        chance = prod(comb(each.full_times, n) * p**n * (1 - p) ** (each.full_times - n) for each, n, p in rows)
        earned = earnings(RULES, [each.achieved(n) for each, n, _ in rows], options, refit=refit).whole
        expected[earned * 60 // 100 - 200] += chance
    found = outlook(RULES, -200, list(zip(objectives, odds, strict=True)), options, refit=refit, share_percent=60)
    assert (dict(found.endings), found.exact) == (expected, True)


def test_too_many_results_are_merged_downward_and_keep_their_ends():
    rewards = (9973, 8191, 7919, -6133)
    found = outlook(RULES, 0, [(TrackObjective("", each, counted=True, most=20), Fraction(1, 3)) for each in rewards])
    mean = Fraction(20, 3) * sum(rewards)
    assert (found.exact, found.worst, found.best) == (False, 20 * rewards[-1], 20 * sum(rewards[:-1]))
    assert sum(chance for _, chance in found.endings) == 1
    assert 0.95 * mean < found.average.value <= mean
