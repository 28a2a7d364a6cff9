import random
from itertools import combinations

import pytest

from rules.fortune.bidding import pairings, roles, tied_for_a_role


@pytest.mark.parametrize(
    ("ranks", "tied"),
    [
        ({}, ""),
        ({"a": (5,)}, ""),
        ({"a": (5,), "b": (6,)}, ""),
        ({"a": (5,), "b": (5,), "c": (9,), "d": (9,)}, "ab"),
        ({"a": (7,), "b": (5,), "c": (7,)}, "ac"),
        ({"a": (5,), "b": (6,), "c": (7,), "d": (7,)}, ""),
        ({"a": (5, 4), "b": (5, 3), "c": (5, 4)}, "ac"),
    ],
)
def test_only_a_tie_for_a_role_matters(ranks, tied):
    assert tied_for_a_role(ranks) == list(tied)


@pytest.mark.parametrize(
    ("ranks", "rolls", "expected"),
    [
        ({"a": (9,), "b": (0,), "c": (4,)}, [], "bc"),
        ({"a": (5,), "b": (7, 2), "c": (7, 1)}, [], "ac"),
        ({"a": (5, 9), "b": (5, 8), "c": (6,)}, [], "ba"),
        ({"a": (5, 5), "b": (5, 5)}, [4, 9], "ba"),
        ({"a": (5, 5), "b": (5, 5)}, [7, 7, 8, 3], "ab"),
        ({"a": (5, 5), "b": (5, 5), "c": (5, 5)}, [6, 10, 6, 2, 12], "bc"),
    ],
)
def test_the_lowest_attacks_the_next_defends_and_the_higher_roll_breaks_a_tie(ranks, rolls, expected):
    left = iter(rolls)
    assert roles(ranks, lambda _: next(left)) == tuple(expected)
    assert list(left) == []


def every_pairing(companies):
    if not companies:
        yield []
    for other in companies[1:]:
        for rest in every_pairing([each for each in companies[1:] if each != other]):
            yield [(companies[0], other), *rest]


@pytest.mark.parametrize("size", range(10))
@pytest.mark.parametrize("seed", range(4))
def test_pairings_are_as_good_as_brute_force(size, seed):
    chance, companies = random.Random(seed), list(range(size))
    met = {pair: chance.randrange(5) for pair in combinations(companies, 2)}
    byes = [int(chance.random() < 0.2) for _ in companies]
    pairs, bye = pairings(companies, lambda *pair: met[pair], byes.__getitem__)

    due = [each for each in companies if byes[each] == min(byes)] if size % 2 else [None]
    ways = [way for resting in due for way in every_pairing([each for each in companies if each != resting])]
    assert bye in due
    assert pairs in ways
    assert sum(map(met.get, pairs)) == min(sum(map(met.get, way)) for way in ways)


def test_the_bye_goes_to_whoever_has_met_everyone():
    assert pairings(range(7), lambda *pair: 6 in pair, lambda _: 0) == ([(0, 1), (2, 3), (4, 5)], 6)


def test_a_large_league_seats_everyone_once_and_avoids_last_weeks_pairs():
    pairs, bye = pairings(range(25), lambda a, b: a // 2 == b // 2, lambda company: company < 20)
    assert sorted([bye, *(company for pair in pairs for company in pair)]) == list(range(25))
    assert bye >= 20
    assert [(a, b) for a, b in pairs if a // 2 == b // 2] == []
