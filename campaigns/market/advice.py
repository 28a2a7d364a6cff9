"""Which sales would clear a force's debt."""

import heapq
import math
from collections.abc import Collection, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from campaigns.roster.models import Unit
from campaigns.roster.pricing import sale_price
from campaigns.roster.selectors import Roster
from rules.chaos import money
from rules.chaos.money import Money, Rates
from rules.chaos.rating import force_rating
from rules.units import SHIPS, Damage, Formation, Kind, RulesLevel, Spec

# How many sets of units the search may weigh. Every set of up to 13 units fits, and far more if the debt is small.
MOST_SETS = 120_000
# Beyond that it weighs mixes: how many to sell of each sort of unit. The most promising few are made into sets.
MOST_MIXES = 150_000
MIXES_TRIED = 12

# All that the rate depends on: units toward the size modifier, units toward the technology rating, and their points.
Tally = tuple[int, int, int]


def _tally(unit: Spec) -> Tally:
    if unit.damage == Damage.DESTROYED or unit.kind in SHIPS:
        return 0, 0, 0
    if unit.kind == Kind.INFANTRY:
        return 1, 0, 0
    return 1, 1, 2 if unit.clan else int(unit.rules_level != RulesLevel.INTRODUCTORY)


class Suggestion(NamedTuple):
    """`units` is None if no set was found. `exact` says that the search passed over no set that might be better."""

    units: list[Unit] | None
    exact: bool


class DebtAdvice:
    """A sale moves the rate of exchange, so what a set must fetch depends on which units it leaves."""

    def __init__(self, roster: Roster) -> None:
        self.roster, rules = roster, roster.rules
        sellable = [unit for unit in roster.units if not unit.bar_to_selling]
        self.prices = {unit: sale_price(rules, unit).whole for unit in sellable}
        # Dearest first. A set is a number, with one bit for each of these.
        self._order = sorted(sellable, key=lambda unit: -self.prices[unit])
        self._specs = {unit: unit.spec for unit in roster.units}
        self._tallies = {
            unit: _tally(spec) if rules.economy.converts else (0, 0, 0) for unit, spec in self._specs.items()
        }
        formation = rules[f"formation.{roster.force.formation}"].value
        self._sizes = [math.ceil(units / formation) for units in range(len(roster.units) + 1)]
        self._bands = [math.ceil(figure.value) for figure in rules.table("technology.least").values()]
        self._by_tally: dict[Tally, int] = {}
        self._by_rating: dict[tuple[int, int], int] = {}

    def _left_by(self, sold: Collection[Unit]) -> Tally:
        left = [tally for unit, tally in self._tallies.items() if unit not in sold]
        return sum(each[0] for each in left), sum(each[1] for each in left), sum(each[2] for each in left)

    def _units(self, chosen: int) -> list[Unit]:
        return [unit for place, unit in enumerate(self._order) if chosen >> place & 1]

    def _shortfall(self, sold: Collection[Unit]) -> int:
        force, rules = self.roster.force, self.roster.rules
        if not rules.economy.converts:
            return force.debt - force.cbills
        left = (spec for unit, spec in self._specs.items() if unit not in sold)
        rates = Rates(force_rating(rules, left, Formation(force.formation)).rate.value, Fraction(force.best_rate))
        held = force.sp + money.convert(rules, force.cbills, Money.CBILLS, Money.SP, rates).received.whole
        return money.needed_for(rules, force.debt - force.wp, Money.SP, Money.WP, rates) - held

    def _needed(self, left: Tally, chosen: int) -> int:
        """What this set must fetch. The rules are asked once for each size modifier and technology rating."""
        if left not in self._by_tally:
            units, rated, points = left
            percent = 100 * points // rated if rated else 0
            rating = self._sizes[units], sum(percent >= least for least in self._bands)
            if rating not in self._by_rating:
                self._by_rating[rating] = self._shortfall(set(self._units(chosen)))
            self._by_tally[left] = self._by_rating[rating]
        return self._by_tally[left]

    def clears(self, sold: Collection[Unit]) -> bool:
        sold = set(sold)
        chosen = sum(1 << place for place, unit in enumerate(self._order) if unit in sold)
        return sum(self.prices[unit] for unit in sold) >= self._needed(self._left_by(sold), chosen)

    def _thinned(self, sets: dict[tuple[Tally, int], int], most: int) -> dict[tuple[Tally, int], int]:
        """Of the sets that fetch about the same, the one that comes closest to clearing the debt."""
        width = max(fetched for _, fetched in sets) // most + 1
        kept: dict[int, tuple[int, tuple[Tally, int]]] = {}
        for key in sets:
            left, fetched = key
            short, bracket = self._by_tally[left] - fetched, fetched // width
            if bracket not in kept or short < kept[bracket][0]:
                kept[bracket] = short, key
        return {key: sets[key] for _, key in kept.values()}

    @cached_property
    def _sorts(self) -> list[list[Unit]]:
        """The units that move the rate alike, cheapest first."""
        sorts: dict[Tally, list[Unit]] = {}
        for unit in reversed(self._order):
            sorts.setdefault(self._tallies[unit], []).append(unit)
        return list(sorts.values())

    def _promising(self, counts: Sequence[range], ceiling: float) -> list[tuple[int, int, tuple[int, ...]]]:
        """The mixes that could clear the debt for the least: that least, what they must fetch, and their counts."""
        bits = {unit: 1 << place for place, unit in enumerate(self._order)}
        mixes: list[tuple[tuple[int, ...], Tally, int, int, int]] = [((), self._left_by([]), 0, 0, 0)]
        for sort, options in zip(self._sorts, counts, strict=True):
            size, rated, points = self._tallies[sort[0]]
            lows, highs = ([0, *accumulate(self.prices[unit] for unit in order)] for order in (sort, sort[::-1]))
            sets = [0, *accumulate(bits[unit] for unit in sort)]
            mixes = [
                (
                    (*mix, n),
                    (a - n * size, b - n * rated, c - n * points),
                    low + lows[n],
                    high + highs[n],
                    ones | sets[n],
                )
                for mix, (a, b, c), low, high, ones in mixes
                for n in options
                if low + lows[n] <= ceiling
            ]
        weighed = ((low, high, self._needed(left, ones), mix) for mix, left, low, high, ones in mixes)
        return heapq.nsmallest(
            MIXES_TRIED, ((max(low, need), need, mix) for low, high, need, mix in weighed if need <= high)
        )

    def _made_up(self, mix: Sequence[int], needed: int) -> list[Unit]:
        """The cheapest of each sort, traded for dearer ones of that sort until they fetch enough."""
        sold = [sort[:n] for sort, n in zip(self._sorts, mix, strict=True)]
        kept = [sort[n:] for sort, n in zip(self._sorts, mix, strict=True)]
        short = needed - sum(self.prices[unit] for sort in sold for unit in sort)
        while short > 0:
            prices = [
                ([self.prices[u] for u in a], [self.prices[u] for u in b]) for a, b in zip(sold, kept, strict=True)
            ]
            trades = [
                (dear - cheap, sort, out, into)
                for sort, (selling, keeping) in enumerate(prices)
                for out, cheap in enumerate(selling)
                for into, dear in enumerate(keeping)
            ]
            gain, sort, out, into = min((trade for trade in trades if trade[0] >= short), default=max(trades))
            sold[sort][out], kept[sort][into] = kept[sort][into], sold[sort][out]
            short -= gain
        return [unit for sort in sold for unit in sort]

    def _by_mixes(self, ceiling: float) -> list[list[Unit]]:
        """Looks over all the mixes in strides, and then at every mix near the best."""
        counts = [range(len(sort) + 1) for sort in self._sorts]
        while math.prod(map(len, counts)) > MOST_MIXES:
            widest = max(counts, key=len)
            counts[counts.index(widest)] = range(0, widest.stop, widest.step + 1)
        if mixes := self._promising(counts, ceiling):
            near = [range(max(n - 3, 0), min(n + 4, each.stop)) for n, each in zip(mixes[0][2], counts, strict=True)]
            mixes = sorted({*mixes, *self._promising(near, ceiling)})[:MIXES_TRIED]
        return [self._made_up(mix, needed) for _, needed, mix in mixes]

    def _fetch(self, units: list[Unit]) -> int:
        return sum(self.prices[unit] for unit in units)

    @cached_property
    def suggestion(self) -> Suggestion:
        units, exact = self._by_sets()
        if not exact:
            # Thinning favors the sets that are closest now, and can miss a rate that only several more sales reach.
            found = self._by_mixes(self._fetch(units) if units else math.inf)
            units = min([units, *found] if units else found, key=self._fetch, default=None)
        return Suggestion(units and sorted(units, key=self.prices.__getitem__), exact)

    def _by_sets(self) -> Suggestion:
        """Adds one unit at a time to the sets that fall short. Sets that fetch and leave the same count as one."""
        if self.clears([]):
            return Suggestion([], True)
        best, least, exact = 0, math.inf, True
        if self.clears(self._order):
            best, least = (1 << len(self._order)) - 1, sum(self.prices.values())
        short, most = {(self._left_by([]), 0): 0}, MOST_SETS // max(len(self._order), 1)
        for place, unit in enumerate(self._order):
            if len(short) > most:
                short, exact = self._thinned(short, most // 2), False
            price, (size, rated, points) = self.prices[unit], self._tallies[unit]
            for (before, so_far), others in list(short.items()):
                fetched, chosen = so_far + price, others | 1 << place
                if fetched > least:
                    continue
                left = before[0] - size, before[1] - rated, before[2] - points
                if fetched < self._needed(left, chosen):
                    short.setdefault((left, fetched), chosen)
                elif (fetched, chosen.bit_count()) < (least, best.bit_count()):
                    best, least = chosen, fetched
        return Suggestion(self._units(best) if best else None, exact)

    def cheapest(self) -> list[Unit] | None:
        """The set of least value that clears it, or None if no set does. For a large force, a set near the least."""
        return self.suggestion.units
