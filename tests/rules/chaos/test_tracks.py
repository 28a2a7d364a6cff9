from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.chaos import tracks
from rules.chaos.tracks import Objective, Option, Standing
from rules.refusal import Refusal
from tests.rules.specimens import RULES


def earned(objectives, options, *, refit=False, rules=RULES):
    rows = [Objective(*row) for row in objectives], [Option(*row) for row in options]
    return tracks.earnings(rules, *rows, refit=refit).whole


def test_the_limit_is_not_rounded_and_a_single_unit_may_pass_it():
    limit = tracks.fp_limit(39, 75).value
    assert limit == Fraction(117, 4)
    tracks.check_deployment(limit, limit, lone_unit=False)
    tracks.check_deployment(16, 4, lone_unit=True)
    with pytest.raises(Refusal, match=r"Leave at least 0\.25 FP behind"):
        tracks.check_deployment(Fraction(59, 2), limit, lone_unit=False)


@pytest.mark.parametrize(("deployed", "percent", "fp"), [(18, 125, 23), (39, 75, 29), (39, 125, 49), (39, 0, 0)])
def test_the_other_side_rounds_to_the_nearest_with_halves_up(deployed, percent, fp):
    assert tracks.other_side_fp("Opposing FP", deployed, percent).whole == fp


@pytest.mark.parametrize(("units", "infantry", "sheets"), [(0, 0, 1), (4, 0, 1), (5, 0, 2), (3, 2, 1), (3, 3, 2)])
def test_mapsheets(units, infantry, sheets):
    assert tracks.mapsheets(RULES, units=units, infantry=infantry).whole == sheets


def test_earnings_are_the_objectives_met_and_the_options_chosen():
    assert earned([(500, True), (300, False)], [(50, True), (75, False)]) == 550


def test_bonuses_are_paid_in_defeat_unless_a_house_rule_says_not():
    strict = RULES.with_house_rules({"switch.bonus_needs_objective": "1"})
    assert earned([(500, False)], [(50, True)]) == 50
    assert earned([(500, False)], [(50, True)], rules=strict) == 0
    assert earned([(500, True)], [(50, True)], rules=strict) == 550
    assert earned([(500, False)], [(50, True), (-100, True)], rules=strict) == -100


def test_a_charge_keeps_its_sign_when_no_objective_is_met():
    assert tracks.after_earning(earned([(500, False)], [(-100, True)]), wp=700, debt=0) == Standing(600, 0)


def test_a_refit_track_halves_the_sum_of_its_rewards_and_not_its_bonuses():
    assert earned([(125, True), (75, True), (25, True)], [(25, True), (75, True)], refit=True) == 112 + 25


def test_a_refit_track_forces_the_first_of_the_highest_bonuses():
    assert (tracks.forced_option([25, 75, 75]), tracks.forced_option([])) == (1, None)
    assert earned([], [(75, False), (75, True)], refit=True) == 75
    assert earned([], [(75, True), (75, False)], refit=True) == 0


@pytest.mark.parametrize(
    ("earnings", "before", "after"),
    [(300, (0, 350), (0, 50)), (350, (0, 350), (0, 0)), (400, (0, 350), (50, 0)), (-100, (30, 0), (0, 70))],
)
def test_earnings_repay_debt_first_and_losses_become_debt_last(earnings, before, after):
    assert tracks.after_earning(earnings, wp=before[0], debt=before[1]) == Standing(*after)


@settings(derandomize=True, database=None, deadline=None)
@given(st.integers(-1000, 1000), st.integers(0, 1000), st.integers(0, 1000))
def test_a_payout_moves_the_net_worth_by_exactly_the_earnings(earnings, wp, debt):
    after = tracks.after_earning(earnings, wp=wp, debt=debt)
    assert after.wp - after.debt == wp - debt + earnings
    assert min(after.wp, after.debt) >= 0
    assert after.wp <= wp or after.debt == 0


def test_a_force_may_not_borrow_while_it_owes_or_twice_running():
    assert tracks.bar_to_borrowing(debt=0, last_on_debt=False) is None
    assert tracks.bar_to_borrowing(debt=1, last_on_debt=False) == "it still owes 1 WP"
    assert tracks.bar_to_borrowing(debt=0, last_on_debt=True) == "its last track was on debt too"
