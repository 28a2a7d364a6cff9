"""How likely each sum is that a track's objectives can pay."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from math import comb

from rules.chaos.objectives import TrackObjective

# More than eight plain objectives can make.
MOST_ENDINGS = 300


def _likelihoods(objective: TrackObjective, odds: Fraction) -> dict[int, int]:
    """By the times that it is achieved. A counted one has as many chances as it can pay for, each at these odds."""
    tries, hits, misses = objective.full_times, odds.numerator, odds.denominator - odds.numerator
    weights = {times: comb(tries, times) * hits**times * misses ** (tries - times) for times in range(tries + 1)}
    return {times: weight for times, weight in weights.items() if weight}


class Sums:
    """Sums of WP, each with a whole-number weight. None stands for nothing met, which a reward of 0 is not."""

    def __init__(self, weights: Mapping[int | None, int], *, exact: bool = True) -> None:
        self.weights, self.exact = weights, exact
        if len(weights) > MOST_ENDINGS:
            # Many counted objectives make millions of sums. Those that lie close together count as the least of them.
            self.weights, self.exact = self._merged(), False

    def _merged(self) -> dict[int | None, int]:
        amounts = sorted(amount for amount in self.weights if amount is not None)
        step = (amounts[-1] - amounts[0]) // (MOST_ENDINGS - 3) + 1
        merged: Counter[int | None] = Counter()
        for amount, weight in self.weights.items():
            merged[amount if amount is None or amount == amounts[-1] else amount - (amount - amounts[0]) % step] += (
                weight
            )
        return merged

    def combined(self, other: "Sums", join: Callable[[int, int], int]) -> "Sums":
        weights: Counter[int | None] = Counter()
        for one, weight in self.weights.items():
            for two, more in other.weights.items():
                weights[two if one is None else one if two is None else join(one, two)] += weight * more
        return Sums(weights, exact=self.exact and other.exact)


def sums_of(objective: TrackObjective, odds: Fraction) -> Sums:
    weights: Counter[int | None] = Counter()
    for times, weight in _likelihoods(objective, odds).items():
        weights[objective.reward * times if times else None] += weight
    return Sums(weights)
