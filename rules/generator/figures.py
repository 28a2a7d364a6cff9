"""What a generated track costs and pays. docs/develop/track-economy.md shows how these sums play out."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from rules.chaos.objectives import TrackObjective
from rules.chaos.packs import LARGEST_PERCENT, LARGEST_SUM
from rules.chaos.prices import unit_value
from rules.chaos.rating import force_rating
from rules.chaos.repairs import repair_cost
from rules.chaos.tracks import paying
from rules.dice import Dice
from rules.generator.chance import below
from rules.ruleset import Ruleset
from rules.units import SHIPS, Damage, Formation, Kind, RulesLevel, Spec
from rules.working import Mark, Number, Worked, nearest, number

STEP = 25
# For a reward that is paid several times.
SMALL_STEP = 5
# A track's stakes, from 0 to this, set its cost, its share and its enemy together.
HIGHEST_STAKES = 4


@dataclass(frozen=True)
class Means:
    """The force that rewards are sized for. `repairs` is in SP, were it all to fight, and `rate` is SP for each WP."""

    units: int
    repairs: Fraction
    rate: Fraction


def _likely_repair(rules: Ruleset, unit: Spec) -> Fraction:
    if unit.kind == Kind.INFANTRY:
        return unit_value(rules, unit).value / 4
    return repair_cost(rules, replace(unit, damage=Damage.HEAVY)).sp.value


def means_of(rules: Ruleset, units: Iterable[Spec], formation: Formation) -> Means:
    """The average battle costs about what heavy damage to every unit would: 2 SP a ton for Inner Sphere 'Mechs."""
    fighting = [unit for unit in units if unit.damage != Damage.DESTROYED and unit.kind not in SHIPS]
    repairs = sum((_likely_repair(rules, unit) for unit in fighting), Fraction(0))
    return Means(len(fighting), repairs, force_rating(rules, fighting, formation).rate.value)


def new_lance(*, modern: int) -> list[Spec]:
    """220 tons, as 73 CP buy them, of which `modern` 'Mechs are of Standard rules."""
    levels = [RulesLevel.STANDARD] * modern + [RulesLevel.INTRODUCTORY] * (4 - modern)
    return [
        Spec(Kind.MECH, Fraction(tons), rules_level=level) for tons, level in zip((50, 55, 45, 70), levels, strict=True)
    ]


def outlay(means: Means, cost: int, share_percent: int) -> Worked:
    sp = means.repairs * share_percent / 100
    label = f"Likely repairs: {share_percent}% of {number(means.repairs)} SP, at {number(means.rate)} SP for each WP"
    spent = Worked("Likely outlay", "WP").plus("The track's cost", cost)
    return spent.plus(label, sp / means.rate if means.rate else 0, Mark.OURS).rounded()


def _stepped(value: Number, step: int = STEP) -> int:
    return nearest(Fraction(value, step)) * step


def rewards_total(rules: Ruleset, means: Means, cost: int, share_percent: int, *, harsh: bool = False) -> Worked:
    base = Worked("", "WP").plus("The track's cost", cost) if harsh else outlay(means, cost, share_percent)
    multiple = rules[f"generator.{'harsh' if harsh else 'usual'}.multiple"]
    total = base.titled("Objectives pay").times("Reward multiple", multiple.value, multiple.mark)
    odd = _stepped(total.value) - total.value
    return total.plus(f"To the nearest {STEP}", odd) if odd else total


def shared_out(total: int, weights: Sequence[int]) -> list[int]:
    """In steps of 25 and in proportion, adding up to the total. The largest remainders round up."""
    weights = weights if any(weights) else [1] * len(weights)
    exact = [Fraction(total // STEP * weight, sum(weights)) for weight in weights]
    steps = [math.floor(part) for part in exact]
    for place in sorted(range(len(exact)), key=lambda p: steps[p] - exact[p])[: total // STEP - sum(steps)]:
        steps[place] += 1
    return [step * STEP + (total % STEP if place == 0 else 0) for place, step in enumerate(steps)]


def _between(rules: Ruleset, table: str, name: str, part: Fraction) -> Fraction:
    least, most = (rules[f"generator.{table}.{end}_{name}"].value for end in ("least", "most"))
    return least + (most - least) * part


def _share(rules: Ruleset, means: Means, part: Fraction, *, harsh: bool) -> int:
    """A third of a lance is one 'Mech, so a small force's range starts higher."""
    share = _between(rules, "terms", "share", part)
    if not harsh:
        least = 100 * rules["generator.terms.least_units_fielded"].value / max(means.units, 1)
        if (lift := least - rules["generator.terms.least_share"].value) > 1:
            share = Fraction(_stepped(share + lift, 5))
    return max(1, min(100, nearest(share)))


def _harsh_rewards(rules: Ruleset, total: int, weights: Sequence[int]) -> list[int]:
    least, most = (int(rules[f"generator.harsh.{end}_objective"]) for end in ("least", "most"))
    weights = weights[:2] if total < least * len(weights) else weights
    above = shared_out(max(0, total - least * len(weights)), weights)
    return [min(most, least + part) for part in above]


@dataclass(frozen=True)
class Figures:
    cost: int
    share_percent: int
    opposing_percent: int
    rewards: list[int]
    bonuses: list[int]


def figures(
    rules: Ruleset, dice: Dice, means: Means, *, stakes: int, weights: Sequence[int], options: int, harsh: bool
) -> Figures:
    """`weights` has one for each objective on offer. Harsh rewards may not stretch to the last of them."""

    def near_the_stakes() -> Fraction:
        return Fraction(max(0, min(HIGHEST_STAKES, stakes + below(dice, 3) - 1)), HIGHEST_STAKES)

    cost = _stepped(_between(rules, "terms", "cost", Fraction(stakes, HIGHEST_STAKES)))
    share = _share(rules, means, near_the_stakes(), harsh=harsh)
    enemy = _stepped(_between(rules, "terms", "enemy", near_the_stakes()), 5)
    total = rewards_total(rules, means, cost, share, harsh=harsh).whole
    table = "harsh" if harsh else "usual"
    bonuses = [_stepped(_between(rules, table, "option", Fraction(below(dice, 6), 5))) for _ in range(options)]
    rewards = _harsh_rewards(rules, total, weights) if harsh else shared_out(total, weights)
    return Figures(
        min(cost, LARGEST_SUM),
        share,
        min(enemy, LARGEST_PERCENT),
        [min(reward, LARGEST_SUM) for reward in rewards],
        [min(bonus, LARGEST_SUM) for bonus in bonuses],
    )


def for_each(part: Number, times: int) -> int:
    """A counted objective's reward, from what it is to pay in all."""
    return _stepped(Fraction(part, times), STEP if times == 1 else SMALL_STEP)


def resized(rules: Ruleset, means: Means, terms: Mapping[str, Any]) -> list[dict[str, Any]]:
    """A track's objectives, paying the usual rewards for this force in their old proportions. Penalties, lesser grades
    and the other side's objectives keep theirs too."""
    total = rewards_total(rules, means, terms["cost"], terms["share_percent"]).whole
    every = [TrackObjective(**row) for row in terms["objectives"]]
    own = [place for place, each in enumerate(every) if each.side in ("", terms.get("role", "")) and not each.penalty]
    full = [every[place].achieved(every[place].full_times) for place in own]
    amounts = {own[at]: full[at].amount for at in paying(full)}
    parts = dict(zip(amounts, shared_out(total, [*amounts.values()]) if amounts else (), strict=True))
    factor = Fraction(total, before) if (before := sum(amounts.values())) else 1

    def reward(place: int, objective: TrackObjective) -> int:
        if place in parts and not objective.counted:
            return parts[place]
        part = parts.get(place, objective.reward * objective.full_times * factor)
        sized = for_each(part, objective.full_times)
        return min(sized, -SMALL_STEP) if objective.penalty else sized

    return [
        terms["objectives"][place] | {"reward": max(-LARGEST_SUM, min(reward(place, objective), LARGEST_SUM))}
        for place, objective in enumerate(every)
    ]
