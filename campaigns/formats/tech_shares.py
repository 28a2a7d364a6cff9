"""Reweighs a table toward the shares of Omni, Clan and upgraded designs that the force generator gives a faction."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import NamedTuple

# The generator's "Star League" share is every Inner Sphere design above Introductory rules.
OMNI, CLAN, UPGRADED = "pctomni", "pctclan", "pctsl"
BASIC = "basic"
# Meeting one set of shares disturbs the other, so they are met in turn until they settle.
ROUNDS = 20


class Tech(NamedTuple):
    """`grade` is `CLAN`, `UPGRADED` or `BASIC`."""

    grade: str
    omni: bool


def _scales(held: Mapping[Hashable, float], wanted: Mapping[Hashable, float]) -> dict[Hashable, float]:
    """What to multiply each group by. Groups with no share of their own divide the rest as they stand, and a group
    that holds nothing leaves its share to the others."""
    total, rest = sum(held.values()), max(100 - sum(wanted.values()), 0)
    free = sum(weight for group, weight in held.items() if group not in wanted)
    shares = {
        group: wanted[group] if group in wanted else rest * weight / free for group, weight in held.items() if weight
    }
    if not (whole := sum(shares.values())):
        return {}
    return {group: total * share / whole / held[group] for group, share in shares.items()}


def balanced(
    weights: Mapping[str, float], techs: Mapping[str, Tech], percents: Mapping[str, float]
) -> dict[str, float]:
    """Only the rows in `techs` change, and they keep their sum. One whose share is 0 is left out, unless all are."""
    before: dict[Tech, float] = defaultdict(float)
    for name, tech in techs.items():
        before[tech] += weights[name]
    by_omni: dict[Hashable, float] = {True: percents[OMNI]} if OMNI in percents else {}
    by_grade: dict[Hashable, float] = {grade: percents[grade] for grade in (CLAN, UPGRADED) if grade in percents}
    after = dict(before)
    for part, wanted in [("omni", by_omni), ("grade", by_grade)] * ROUNDS:
        held: dict[Hashable, float] = defaultdict(float)
        for tech, weight in after.items():
            held[getattr(tech, part)] += weight
        scales = _scales(held, wanted)
        after = {tech: weight * scales.get(getattr(tech, part), 1) for tech, weight in after.items()}
    scaled = {name: weights[name] * after[tech] / before[tech] for name, tech in techs.items()}
    return {name: weight for name, weight in {**weights, **scaled}.items() if weight}
