"""Who attacks and who defends, and who meets whom on a league night."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache
from typing import TypeVar

T = TypeVar("T", bound=Hashable)

# Up to this many companies, the pairing with the fewest rematches is found exactly.
EXACT_UP_TO = 16


def tied_for_a_role(ranks: Mapping[T, tuple[int, ...]]) -> list[T]:
    """The bidders whose order must be settled before the two lowest are known. A lower rank is better."""
    for leading in sorted(ranks.values())[:2]:
        if len(tied := [bidder for bidder, rank in ranks.items() if rank == leading]) > 1:
            return tied
    return []


def attackers_bid(bids: Iterable[int]) -> int | None:
    """The lowest bid, if it is not tied. Those who tie for the defense cannot bid again below it."""
    lowest, second, *_ = sorted(bids)
    return lowest if lowest < second else None


def roles(ranks: Mapping[T, tuple[int, ...]], roll: Callable[[T], int]) -> tuple[T, T]:
    """The attacker and the defender. Ties are rolled off, and the higher roll wins."""
    ranks = dict(ranks)
    while tied := tied_for_a_role(ranks):
        for bidder in tied:
            ranks[bidder] = (*ranks[bidder], -roll(bidder))
    attacker, defender, *_ = sorted(ranks, key=ranks.__getitem__)
    return attacker, defender


def pairings(
    companies: Sequence[T], cost: Callable[[T, T], int], byes: Callable[[T], int]
) -> tuple[list[tuple[T, T]], T | None]:
    """Pairs of the least total `cost`. With an odd number, one of those with the fewest `byes` sits out."""

    @cache
    def best(left: tuple[T, ...]) -> tuple[int, tuple[tuple[T, T], ...]]:
        if not left:
            return 0, ()
        first, others = left[0], left[1:]
        tried = others if len(left) <= EXACT_UP_TO else [min(others, key=lambda other: cost(first, other))]
        rests = ((other, best(tuple(each for each in others if each != other))) for other in tried)
        return min(
            ((cost(first, other) + rest, ((first, other), *pairs)) for other, (rest, pairs) in rests),
            key=lambda way: way[0],
        )

    if len(companies) % 2 == 0:
        return list(best(tuple(companies))[1]), None
    fewest = min(map(byes, companies))
    due = [company for company in companies if byes(company) == fewest]
    if len(companies) > EXACT_UP_TO + 1:
        due = due[: EXACT_UP_TO // 4]
    ways = ((best(tuple(each for each in companies if each != resting)), resting) for resting in due)
    (_, pairs), bye = min(ways, key=lambda way: way[0][0])
    return list(pairs), bye
