"""Sizing a track, and settling it."""

from rest_framework import serializers

from campaigns.reference.calculator import Answer, Question, Values, calculator, result
from campaigns.reference.fields import Amount, Exact, Flag, Many, Whole
from rules.chaos import tracks
from rules.ruleset import Ruleset
from rules.working import Worked

MOST_FP = 10**6
MOST_WP = 10**9
MOST_ROWS = 50
MOST_TIMES = 10_000


class TrackSizeQuestion(Question):
    """The track's shares, and what is deployed."""

    total_fp = Exact(0, MOST_FP)
    share_percent = Whole(0, 100)
    deployed_fp = Exact(0, MOST_FP)
    opposing_percent = Whole(0, 10_000)
    allied_percent = Whole(0, 10_000, default=0)
    units = Whole(0, 10_000, default=0, help_text="All sides' units that count whole.")
    infantry = Whole(0, 10_000, default=0, help_text="All sides' infantry and battle armor, which count half.")
    lone_unit = Flag(help_text="The player fields just one unit.")


class TrackSizeAnswer(Answer):
    max_fp = Amount()
    opposing_fp = serializers.IntegerField()
    allied_fp = serializers.IntegerField()
    mapsheets = serializers.IntegerField()


@calculator("track-size", TrackSizeQuestion, TrackSizeAnswer)
def track_size(rules: Ruleset, asked: Values) -> Values:
    """The most FP that may deploy, the other sides' FP, and the mapsheets."""
    limit = tracks.fp_limit(asked["total_fp"], asked["share_percent"])
    tracks.check_deployment(asked["deployed_fp"], limit.value, lone_unit=asked["lone_unit"])
    opposing = tracks.other_side_fp("Opposing FP", asked["deployed_fp"], asked["opposing_percent"])
    allied = tracks.other_side_fp("Allied FP", asked["deployed_fp"], asked["allied_percent"])
    sheets = tracks.mapsheets(rules, units=asked["units"], infantry=asked["infantry"])
    return result(
        limit,
        opposing,
        allied,
        sheets,
        max_fp=limit.value,
        opposing_fp=opposing.whole,
        allied_fp=allied.whole,
        mapsheets=sheets.whole,
    )


class PayoutObjective(Question):
    """One of the track's objectives."""

    reward = Whole(-MOST_WP, MOST_WP, help_text="A negative one is a penalty.")
    met = Flag()
    times = Whole(0, MOST_TIMES, required=False, help_text="How often a counted one was achieved, in place of `met`.")
    most = Whole(1, MOST_TIMES, required=False, help_text="How many times it pays at most.")
    group = serializers.CharField(
        max_length=80, required=False, allow_blank=True, help_text="Of one group, only the best that was met pays."
    )


class PayoutOption(Question):
    """One of the track's options. List those not chosen too: a refit track may force one."""

    bonus = Whole(-MOST_WP, MOST_WP)
    chosen = Flag()


class TrackPayoutQuestion(Question):
    """How the track went, and how the force stood before it was paid."""

    objectives = Many(PayoutObjective(), MOST_ROWS)
    options = Many(PayoutOption(), MOST_ROWS)
    refit = Flag(help_text="The track was played free, after skipping one.")
    wp = Whole(0, MOST_WP, default=0)
    debt = Whole(0, MOST_WP, default=0)


class TrackPayoutAnswer(Answer):
    earned = serializers.IntegerField()
    wp = serializers.IntegerField()
    debt = serializers.IntegerField()


def _change(title: str, before: int, after: int, *, rise: str, fall: str) -> Worked:
    change = Worked(title, "WP").plus("Before the payout", before)
    return change if after == before else change.plus(rise if after > before else fall, after - before)


@calculator("track-payout", TrackPayoutQuestion, TrackPayoutAnswer)
def track_payout(rules: Ruleset, asked: Values) -> Values:
    """What a track earns, and the warchest and debt that it leaves."""
    objectives = [tracks.Objective(**row, name=f"Objective {n}") for n, row in enumerate(asked["objectives"], 1)]
    options = [tracks.Option(**row, name=f"No. {n}") for n, row in enumerate(asked["options"], 1)]
    earned = tracks.earnings(rules, objectives, options, refit=asked["refit"])
    after = tracks.after_earning(earned.whole, wp=asked["wp"], debt=asked["debt"])
    debt = _change("Debt", asked["debt"], after.debt, rise="A loss that the warchest cannot pay", fall="Repaid first")
    wp = _change("Warchest", asked["wp"], after.wp, rise="Earnings kept", fall="The loss paid")
    return result(earned, debt, wp, earned=earned.whole, wp=after.wp, debt=after.debt)
