"""Seeded random players, through the rules alone."""

import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from rules.refusal import Refusal
from rules.ruleset import default_ruleset
from rules.strategic import accounts, ending, flow, silence, storage
from rules.strategic.costs import Way
from rules.strategic.knowledge import known_to
from rules.strategic.state import SIDES, UNDER_ORDERS, Clash, Game, Settings, Stage
from tests.strategic import bots

RULES, GAMES, MOST_MOVES = default_ruleset(), 200, 1000
CLOSELY_WATCHED = 25


def tried(game, side, name, arguments):
    try:
        return bots.apply(RULES, game, side, name, arguments)
    except Refusal as refusal:
        return refusal.message


def step(game, luck, seen, *, closely):
    side = luck.choice(game.waiting)
    if luck.random() < 0.03 and game.stage != Stage.MUSTER:
        return silence.pass_over(RULES, game, side)
    if luck.random() < 0.002 and game.stage in UNDER_ORDERS:
        return ending.void_turn(game)
    known = known_to(game, side)
    spoils = ending.spoils(game, side) if game.stage == Stage.LOOT else None
    name, arguments = bots.choose(known, side, luck, spoils=spoils)
    after = tried(game, side, name, arguments)
    if closely and name != "loot":
        # What a move comes to, a refusal included, depends only on what its side knows.
        blind = tried(known, side, name, arguments)
        assert blind == after if isinstance(after, str) else known_to(blind, side) == known_to(after, side)
    seen["refused" if isinstance(after, str) else name] += 1
    return game if isinstance(after, str) else after


def play(way, seed, seen):
    luck = random.Random(seed)
    incomes = (luck.choice([0, 300, 1200, 1200, 2400]), 1200)
    settings = Settings(way, luck.randint(1, 3), 1200, incomes, replacement=luck.choice([None, Fraction(1, 2)]))
    game, ledger, won = Game(settings, ("Red", "Blue")), [0, 0], [0, 0]
    for _ in range(MOST_MOVES):
        game = step(game, luck, seen, closely=seed < CLOSELY_WATCHED)
        for payment in game.payments:
            ledger[payment.side] += payment.amount
            assert ledger[payment.side] >= 0
        if over := game.ended or (game.stage == Stage.OVER and game):
            won = [won[side] + accounts.winnings(over, side) for side in SIDES]
            assert sum(accounts.winnings(over, s) for s in SIDES) <= sum(o.value for o in over.turn.objectives.values())
            seen.update(fight.clash for fight in over.turn.fights)
        game = replace(game, payments=(), ended=None)
        game = flow.proceed(RULES, game, lambda label, count: tuple(luck.randint(1, 6) for _ in range(count)))
        seen[game.stage] += 1
        fighting = [game.pieces[key] for fight in game.open_fights for key in fight.pieces]
        assert all(piece.fit and game.post(piece).shown for piece in fighting)
        assert len({piece.key for piece in fighting}) == len(fighting)
        assert all({game.pieces[key].side for key in fight.pieces} == {0, 1} for fight in game.open_fights)
        assert (list(game.purses), list(game.scores)) == (ledger, won)
        if seed < 3:
            assert storage.load(Game, storage.dump(game)) == game
        if game.stage == Stage.OVER:
            assert ledger == [0, 0]
            assert game.winner == (None if won[0] == won[1] else won.index(max(won)))
            return
        assert game.waiting
        if game.stage != Stage.MUSTER and seed < CLOSELY_WATCHED:
            # There is always a way on, whoever is silent.
            silence.pass_over(RULES, game, game.waiting[-1])
    pytest.fail(f"Game {seed} never ended")


@pytest.mark.parametrize("way", Way)
def test_two_hundred_games_end_with_their_books_in_order(way):
    seen = Counter()
    for seed in range(GAMES):
        play(way, seed, seen)
    assert seen[Stage.OVER] == GAMES
    assert [each for each in (*Stage, *Clash, "loot", "pursue", "answer", "refused") if seen[each] < 10] == []
