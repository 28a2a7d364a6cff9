from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.chaos.money import Money, Rates, convert, needed_for, raise_wp, worth_in_wp
from rules.refusal import Refusal
from tests.rules.specimens import RULES, marks

WP, SP, CBILLS = Money
WAYS = [(WP, SP), (SP, WP), (SP, CBILLS), (CBILLS, SP)]
RATE = st.builds(
    lambda size, quarters: Fraction(size * quarters, 4), st.integers(1, 6), st.sampled_from([2, 4, 5, 6, 8])
)
RATES = st.builds(Rates, RATE, st.just(Fraction(0)) | RATE)
repeatably = settings(derandomize=True, database=None, deadline=None)


@pytest.mark.parametrize(
    ("amount", "way", "taken", "received"),
    [
        (100, (WP, SP), 100, 450),
        (1, (WP, SP), 1, 4),
        (13, (SP, WP), 9, 2),
        (4, (SP, WP), 0, 0),
        (3, (SP, CBILLS), 3, 30_000),
        (19_999, (CBILLS, SP), 10_000, 1),
    ],
)
def test_what_is_received_rounds_down_and_only_what_it_needs_is_taken(amount, way, taken, received):
    changed = convert(RULES, amount, *way, Rates(Fraction(9, 2)))
    assert (changed.taken, changed.received.whole) == (taken, received)


def test_sp_go_back_at_the_highest_rate_that_they_were_ever_bought_at():
    shrunk = convert(RULES, 100, SP, WP, Rates(Fraction(1), best=Fraction(2))).received
    grown = convert(RULES, 100, SP, WP, Rates(Fraction(4), best=Fraction(2))).received
    assert (shrunk.whole, marks(shrunk), grown.whole, marks(grown)) == (50, ["ours"], 25, ["printed"])


@pytest.mark.parametrize(
    ("amount", "way", "words"),
    [(1, (WP, WP), "different"), (1, (WP, CBILLS), "through SP"), (1, (CBILLS, WP), "through SP"), (-1, (WP, SP), "0")],
)
def test_conversions_that_are_refused(amount, way, words):
    with pytest.raises(Refusal, match=words):
        convert(RULES, amount, *way, Rates(Fraction(1)))


@repeatably
@given(st.integers(0, 2000), st.lists(st.tuples(st.sampled_from(WAYS), RATE, st.integers(0, 100)), max_size=12))
def test_no_run_of_conversions_makes_money_however_the_rate_moves(wp, moves):
    purse, best = {WP: wp, SP: 0, CBILLS: 0}, Fraction(0)
    for (source, target), rate, percent in moves:
        changed = convert(RULES, purse[source] * percent // 100, source, target, Rates(rate, best))
        purse[source] -= changed.taken
        purse[target] += changed.received.whole
        if source == WP and changed.taken:
            best = max(best, rate)
        assert min(purse.values()) >= 0
        assert worth_in_wp(RULES, wp=purse[WP], sp=purse[SP], cbills=purse[CBILLS], rates=Rates(rate, best)) <= wp


@repeatably
@given(st.integers(1, 10**5), st.sampled_from(WAYS), RATES)
def test_the_amount_needed_is_enough_and_one_less_is_not(wanted, way, rates):
    needed = needed_for(RULES, wanted, *way, rates)
    short, enough = (convert(RULES, amount, *way, rates).received.whole for amount in (needed - 1, needed))
    assert short < wanted <= enough


@repeatably
@given(st.integers(0, 500), st.integers(0, 1000), st.integers(0, 10**7), RATES)
def test_raising_wp_gives_what_is_wanted_or_all_there_is(wanted, sp, cbills, rates):
    purse = {WP: 0, SP: sp, CBILLS: cbills}
    for step in raise_wp(RULES, wanted, sp=sp, cbills=cbills, rates=rates):
        purse[step.source] -= step.taken
        purse[step.target] += step.received.whole
        assert min(purse.values()) >= 0
    due = min(wanted, worth_in_wp(RULES, wp=0, sp=sp, cbills=cbills, rates=rates))
    # At half an SP to the WP, WP come only in pairs.
    assert purse[WP] == due + (due % 2 if rates.back < 1 else 0)
    assert purse[CBILLS] == cbills or purse[SP] == 0
