"""The size of a track's battle, and what it pays."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.names import count
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.working import Mark, Number, Worked, number, weakest


def fp_limit(total_fp: Number, share_percent: int) -> Worked:
    label = f"{share_percent}% of the force's {number(total_fp)} FP"
    limit = Worked("Most FP that may deploy", "FP").plus(label, Fraction(share_percent, 100) * total_fp, Mark.PRINTED)
    return limit.note("A single unit may always deploy", Mark.OURS)


def check_deployment(deployed_fp: Number, limit: Number, *, lone_unit: bool) -> None:
    if deployed_fp > limit and not lone_unit:
        raise Refusal(
            f"That is {number(deployed_fp)} FP, and this track allows {number(limit)}. "
            f"Leave at least {number(deployed_fp - limit)} FP behind.",
            field="units",
        )


def other_side_fp(title: str, deployed_fp: Number, percent: int) -> Worked:
    """For the opposing force, or an allied one."""
    label = f"{percent}% of the {number(deployed_fp)} FP deployed"
    return Worked(title, "FP").plus(label, Fraction(percent, 100) * deployed_fp, Mark.PRINTED).rounded()


def mapsheets(rules: Ruleset, *, units: int, infantry: int) -> Worked:
    """`units` and `infantry` count every side's."""
    each = rules["track.units_per_mapsheet"]
    sheets = Worked("Mapsheets").plus(f"{count(units, 'unit')} ÷ {each}", units / each.value, each.mark)
    if infantry:
        share = rules["track.infantry_share"]
        label = f"{infantry} infantry and battle armor × {share} ÷ {each}"
        sheets = sheets.plus(label, infantry * share.value / each.value, weakest(each.mark, share.mark))
    return sheets.rounded_up() if sheets.value else sheets.plus("At least 1", 1)


@dataclass(frozen=True)
class Objective:
    """A counted one has `times` in place of `met`, and pays for `most` of them if that is above 0. A negative reward is
    a penalty. Of one `group`, only the best that was met pays."""

    reward: int
    met: bool = False
    name: str = "Objective"
    times: int | None = None
    most: int = 0
    group: str = ""

    @property
    def paid_times(self) -> int:
        times = int(self.met) if self.times is None else self.times
        return min(times, self.most) if self.most else times

    @property
    def amount(self) -> int:
        return self.reward * self.paid_times

    @property
    def label(self) -> str:
        if self.times is None:
            return self.name
        capped = f" ({self.times:,} achieved, {self.most:,} at most)" if self.times > self.paid_times else ""
        return f"{self.name}: {self.paid_times:,} × {number(self.reward)}{capped}"


@dataclass(frozen=True)
class Option:
    bonus: int
    chosen: bool = False
    name: str = "Option"


def forced_option(bonuses: Sequence[int]) -> int | None:
    """The place of the option that a refit track must take: the highest bonus, and the first of a tie."""
    return bonuses.index(max(bonuses)) if bonuses else None


def refit_share(rules: Ruleset) -> str:
    """What a refit track pays, in words that "of its rewards" can follow."""
    share = rules["track.refit_reward_share"].value
    return "half" if share * 2 == 1 else f"{number(share * 100)}%"


def paying(objectives: Sequence[Objective]) -> list[int]:
    """The places of the objectives that were met and pay. Penalties are not among them."""
    best: dict[str | int, int] = {}
    for place, objective in enumerate(objectives):
        if objective.reward < 0 and objective.group:
            raise Refusal(f"{objective.name} is a penalty, and a penalty cannot be in a group.", field="objectives")
        rival = best.get(objective.group or place)
        outdone = rival is not None and objectives[rival].amount >= objective.amount
        if objective.reward >= 0 and objective.paid_times and not outdone:
            best[objective.group or place] = place
    return sorted(best.values())


def earnings(rules: Ruleset, objectives: Sequence[Objective], options: Sequence[Option], *, refit: bool) -> Worked:
    earned, met = Worked("Earnings", "WP"), paying(objectives)
    for place, objective in enumerate(objectives):
        if place in met:
            earned = earned.plus(objective.label, objective.amount)
        elif objective.reward >= 0 and objective.paid_times:
            earned = earned.plus(f"{objective.name}: only the best of its group pays", 0, Mark.OURS)
    if not met:
        earned = earned.plus("No objective met", 0)
    elif refit:
        share = rules["track.refit_reward_share"]
        earned = earned.times("Refit track", share.value, share.mark).rounded_down()
    for penalty in (objective for objective in objectives if objective.amount < 0):
        earned = earned.plus(f"Penalty: {penalty.label}", penalty.amount, Mark.OURS if refit else None)
    forced = forced_option([option.bonus for option in options]) if refit else None
    needs_objective = rules["switch.bonus_needs_objective"]
    for place, option in enumerate(options):
        if place == forced:
            earned = earned.plus(f"{option.name}: forced by the refit, and unpaid", 0, Mark.PRINTED)
        elif option.chosen and option.bonus > 0 and needs_objective and not met:
            earned = earned.plus(f"{option.name}: unpaid with no objective met", 0, needs_objective.mark)
        elif option.chosen:
            earned = earned.plus(f"Option: {option.name}", option.bonus)
    return earned


@dataclass(frozen=True)
class Standing:
    wp: int
    debt: int


def after_earning(earned: int, *, wp: int, debt: int) -> Standing:
    """Earnings repay debt first. A loss comes out of the warchest, and then becomes debt."""
    if earned >= 0:
        repaid = min(earned, debt)
        return Standing(wp + earned - repaid, debt - repaid)
    paid = min(-earned, wp)
    return Standing(wp - paid, debt - earned - paid)


def bar_to_borrowing(*, debt: int, last_on_debt: bool) -> str | None:
    """Why a force may not take a track on debt, if it may not."""
    if debt:
        return f"it still owes {debt:,} WP"
    return "its last track was on debt too" if last_on_debt else None
