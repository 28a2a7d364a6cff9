"""A turn played by the rules alone, with no database."""

from dataclasses import replace
from fractions import Fraction

from rules.ruleset import default_ruleset
from rules.strategic import accounts, fights, flow, moves, silence
from rules.strategic.costs import Way
from rules.strategic.state import Game, Settings, Site
from tests.strategic.bots import recruit
from tests.strategic.war import OBJECTIVES, order

RULES = default_ruleset()
# Production 100, ready 40, active 10, repair 30, 4 MP and 50 tons.
PLAIN = recruit()
FAST, RAVEN = recruit(walk=8), recruit(walk=5, suite=True)
RADIO = recruit(comms_tons=Fraction(5, 2))


class Turn:
    """Each side is a list of orders, or of (recruit, order). Keys run from 1, the first side's first."""

    def __init__(self, red, blue, *, way=Way.BEAN_COUNTING, dice=None, incomes=(1000, 1000), **settings):
        self.dice = list(dice or (OBJECTIVES if way == Way.BEAN_COUNTING else (3, 4, 1, 2, 2, 3, 3, 4, 5)))
        self.game, self.ledger = (
            Game(Settings(way, settings.pop("turns", 3), 1000, incomes, **settings), ("Red", "Blue")),
            [],
        )
        armies = [[each if isinstance(each, tuple) else (PLAIN, each) for each in army] for army in (red, blue)]
        for side, army in enumerate(armies):
            self.do(moves.muster, side, [unit for unit, _ in army])
        self.do(moves.begin_turn, 0)
        for side, army in enumerate(armies):
            self.do(
                moves.give_orders, side, {p.key: order(o) for p, (_, o) in zip(self.game.army(side), army, strict=True)}
            )

    def take(self, game):
        self.ledger += [(each.side, each.amount, each.label) for each in game.payments]
        self.game = flow.proceed(RULES, replace(game, payments=()), self.roll)
        return self

    def roll(self, label, count):
        return tuple(self.dice.pop(0) if self.dice else 1 for _ in range(count))

    def do(self, move, side, *arguments, **more):
        return self.take(move(RULES, self.game, side, *arguments, **more))

    def go(self, site):
        return self.do(moves.go_to, 0, site and Site(site))

    def commit(self, red=None, blue=None):
        for side in self.game.waiting:
            self.do(moves.commit, side, (red, blue)[side] or {})
        return self

    def report(self, place=0, **result):
        return self.take(fights.report(RULES, self.game, self.game.open_fights[place], fights.Result(**result)))

    def until(self, stage):
        while self.game.stage != stage:
            self.do(silence.pass_over, self.game.waiting[0])
        return self

    @property
    def won(self):
        return tuple(accounts.winnings(self.game, side) for side in (0, 1))

    @property
    def briefing(self):
        return " ".join(self.game.open_fights[0].briefing)

    def left(self, side):
        return accounts.left(self.game, side).whole
