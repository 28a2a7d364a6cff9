"""The most value within one or two limits, exactly. docs/develop/performance.md has the method and its timings."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.working import Number

# Under two limits the search stops here, and says that it did.
MOST_TRIES = 200_000
# A set of sums is kept as the bits of a number, up to this many.
MOST_BITS = 2_000_000

# The most value that the items from some place on can give for this much room.
Bound = Callable[[int], int]


@dataclass(frozen=True)
class Choice:
    places: tuple[int, ...]
    proven: bool = True


def _whole(costs: Sequence[Number], limit: Number) -> tuple[list[int], int]:
    scale = math.lcm(*(Fraction(cost).denominator for cost in costs))
    whole = [int(cost * scale) for cost in costs]
    return whole, min(math.floor(limit * scale), sum(whole))


def _frontiers(values: Sequence[int], costs: Sequence[int], limit: int) -> list[Bound]:
    """From each place on, the choices that no other beats on both cost and value (Nemhauser and Ullmann)."""

    def bound(frontier: list[tuple[int, int]]) -> Bound:
        return lambda room: -frontier[bisect_right(frontier, (room, 1)) - 1][1]

    # Values are negated, so that the best comes first among equal costs.
    frontier = [(0, 0)]
    bounds = [bound(frontier)]
    for value, cost in zip(reversed(values), reversed(costs), strict=True):
        merged = frontier + [(c + cost, v - value) for c, v in frontier if c + cost <= limit]
        merged.sort()
        frontier, best = [], 1
        for point in merged:
            if point[1] < best:
                frontier.append(point)
                best = point[1]
        bounds.append(bound(frontier))
    return bounds[::-1]


def _subset_sums(costs: Sequence[int], limit: int) -> list[Bound]:
    """Where value is cost, every sum is on the frontier."""

    def bound(sums: int) -> Bound:
        return lambda room: (sums & ((2 << room) - 1)).bit_length() - 1

    sums, mask = 1, (2 << limit) - 1
    bounds = [bound(sums)]
    for cost in reversed(costs):
        sums = (sums | sums << cost) & mask if cost <= limit else sums
        bounds.append(bound(sums))
    return bounds[::-1]


def _bounds(values: Sequence[int], costs: Sequence[int], limit: int) -> list[Bound]:
    plain = list(values) == list(costs) and limit <= MOST_BITS
    return _subset_sums(costs, limit) if plain else _frontiers(values, costs, limit)


def _relaxed(values: Sequence[float], costs: Sequence[int], limit: int) -> tuple[float, list[int]]:
    """Filling by value for cost: that rate for the first item that does not fit, and the places of those that do."""
    rate, taken = 0.0, []
    worthwhile = (place for place, value in enumerate(values) if value > 0)
    for place in sorted(worthwhile, key=lambda place: costs[place] / values[place]):
        if costs[place] <= limit:
            limit -= costs[place]
            taken.append(place)
        elif not rate:
            rate = values[place] / costs[place]
    return rate, taken


def _under_one(values: Sequence[int], costs: Sequence[int], limit: int) -> list[int]:
    """The cheapest of the best choices, with earlier items before later ones."""
    rate, greedy = _relaxed(values, costs, limit)
    gains = [value - rate * cost for value, cost in zip(values, costs, strict=True)]
    # Going against an item's gain loses that much of the bound. Past this gap, it could not match even the greedy fill.
    gap = rate * limit + sum(gain for gain in gains if gain > 0) - sum(values[place] for place in greedy) + 0.5
    chosen = [place for place, gain in enumerate(gains) if gain > gap]
    undecided = [place for place, gain in enumerate(gains) if abs(gain) <= gap and values[place] > 0]
    room = limit - sum(costs[place] for place in chosen)
    bounds = _bounds([values[place] for place in undecided], [costs[place] for place in undecided], room)
    wanted = bounds[0](room)
    room = bisect_right(range(room + 1), wanted - 1, key=bounds[0])
    for place, rest in zip(undecided, bounds[1:], strict=True):
        if costs[place] <= room and values[place] + rest(room - costs[place]) == wanted:
            chosen.append(place)
            room, wanted = room - costs[place], wanted - values[place]
    return sorted(chosen)


def _rates(
    values: Sequence[int], first: Sequence[int], second: Sequence[int], limits: tuple[int, int]
) -> tuple[float, float]:
    """A price for each limit. Any pair gives a true bound, and these give about the tightest."""

    def priced(rate: float) -> tuple[float, float]:
        rest = [value - rate * cost for value, cost in zip(values, second, strict=True)]
        other = _relaxed(rest, first, limits[0])[0]
        gains = (value - other * cost for value, cost in zip(rest, first, strict=True))
        return other * limits[0] + rate * limits[1] + sum(gain for gain in gains if gain > 0), other

    low, high = 0.0, max(value / cost for value, cost in zip(values, second, strict=True) if cost)
    for _ in range(40):
        third = (high - low) / 3
        low, high = (low, high - third) if priced(low + third)[0] < priced(high - third)[0] else (low + third, high)
    return priced(low)[1], low


def _under_two(values: Sequence[int], first: Sequence[int], second: Sequence[int], limits: tuple[int, int]) -> Choice:
    """Branch and bound. The surest items are decided first, so that the search turns back only on the close calls."""
    rates = _rates(values, first, second, limits)
    gains = [v - rates[0] * a - rates[1] * b for v, a, b in zip(values, first, second, strict=True)]
    order = sorted(range(len(values)), key=lambda place: (-round(abs(gains[place])), -values[place]))
    by_first, by_second = (
        _bounds([values[place] for place in order], [costs[place] for place in order], limit)
        for costs, limit in zip((first, second), limits, strict=True)
    )
    to_gain = [sum(max(gains[place], 0) for place in order[depth:]) for depth in range(len(order) + 1)]

    def node(depth: int, one: int, two: int, value: int, taken: int) -> tuple[int, ...]:
        priced = int(to_gain[depth] + rates[0] * one + rates[1] * two + 0.001)
        exact = by_first[depth](one), by_second[depth](two)
        return value + min(priced, *exact), value + max(exact), depth, one, two, value, taken

    best = best_taken = tries = 0
    seen: dict[tuple[int, int, int], int] = {}
    stack = [node(0, *limits, 0, 0)]
    while stack and tries < MOST_TRIES:
        bound, _, depth, one, two, value, taken = stack.pop()
        if value > best:
            best, best_taken = value, taken
        if bound <= best or depth == len(order) or seen.get((depth, one, two), -1) >= value:
            continue
        seen[depth, one, two], place, tries = value, order[depth], tries + 1
        children = [node(depth + 1, one, two, value, taken)]
        if first[place] <= one and second[place] <= two:
            one, two = one - first[place], two - second[place]
            children.append(node(depth + 1, one, two, value + values[place], taken | 1 << place))
        stack += sorted(children)
    places = tuple(place for place in range(len(values)) if best_taken >> place & 1)
    return Choice(places, proven=all(each[0] <= best for each in stack))


def best_choice(values: Sequence[int], *limits: tuple[Sequence[Number], Number]) -> Choice:
    """Each limit comes with what every item costs against it. No figure may be below 0."""
    scaled = [_whole(costs, limit) for costs, limit in limits]
    for costs, limit in scaled:
        places = _under_one(values, costs, limit)
        if all(sum(other[place] for place in places) <= most for other, most in scaled):
            return Choice(tuple(places))
    (first, one), (second, two) = scaled
    return _under_two(values, first, second, (one, two))
