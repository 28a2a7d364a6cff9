"""Support units that use a budget well."""

from bisect import bisect_right

from campaigns.catalogue.models import Design
from campaigns.catalogue.selectors import designs_in
from campaigns.contracts.lists import MOST_EXTRA_UNITS, entry_for, fielded
from campaigns.core.models import Campaign
from rules.fortune.clauses import most_traded
from rules.ruleset import Ruleset
from rules.units import SHIPS, Kind, TechBase

SUGGESTIONS = 4


def _fill(ranked: list[tuple[int, Design]], budget: int, size: int) -> list[tuple[int, Design]]:
    """Equal shares for all but the last two, which are the best pair for what is left."""
    costs = [cost for cost, _ in ranked]
    chosen: list[tuple[int, Design]] = []

    def best(room: int) -> list[tuple[int, Design]]:
        return ranked[max(place - 1, 0) : place] if (place := bisect_right(costs, room)) else []

    for left in range(size, 2, -1):
        chosen += best((budget - sum(cost for cost, _ in chosen)) // left)
    room = budget - sum(cost for cost, _ in chosen)
    if size == 1:
        return best(room)
    pairs = ([first, *best(room - first[0])] for first in ranked if first[0] <= room)
    return chosen + max(pairs, key=lambda pair: sum(cost for cost, _ in pair), default=[])


def _ranked(campaign: Campaign) -> list[tuple[int, Design]]:
    known = designs_in(campaign).filter(starter=True, tech_base=TechBase.INNER_SPHERE, bv__gt=0).order_by("key")
    designs = known.exclude(kind__in=(*SHIPS, Kind.FIGHTER))
    return sorted(((fielded(entry_for(design, 4, 5)).adjusted, design) for design in designs), key=lambda pair: pair[0])


def _sets_within(ranked: list[tuple[int, Design]], budget: int) -> list[tuple[int, list[Design]]]:
    fewest = min(max(budget // ranked[-1][0], 1), MOST_EXTRA_UNITS) if ranked else 1
    sets = (_fill(ranked, budget, size) for size in range(fewest, min(fewest + SUGGESTIONS, MOST_EXTRA_UNITS + 1)))
    found = {tuple(sorted(design.name for _, design in chosen)): chosen for chosen in sets if chosen}
    totals = [(sum(cost for cost, _ in chosen), [design for _, design in chosen]) for chosen in found.values()]
    return sorted(totals, key=lambda each: -each[0])


def suggest_support(campaign: Campaign, budget: int) -> list[tuple[int, list[Design]]]:
    """A few sets of well-known designs with Regular crews, each with its BV; the fullest first."""
    return _sets_within(_ranked(campaign), budget)


def suggestions_by_trade(campaign: Campaign, rules: Ruleset, budget: int) -> dict[int, list[tuple[int, list[str]]]]:
    """For each number of clause points that may be taken, the names of designs that fit what is left."""
    ranked, each = _ranked(campaign), int(rules["clause_points.bv_each"])
    return {
        traded: [
            (bv, [design.name for design in designs]) for bv, designs in _sets_within(ranked, budget - traded * each)
        ]
        for traded in range(most_traded(rules, budget) + 1)
    }
