"""The demo's strategic game: one turn played, and the second stopped where scouts force a reveal."""

from collections.abc import Callable

from accounts.models import User
from campaigns.core.action import Action
from campaigns.core.call import Call
from campaigns.core.models import Force
from campaigns.roster.models import Unit
from campaigns.strategic import actions, making
from campaigns.strategic.models import StrategicGame
from campaigns.strategic.pricing import quotes
from rules.strategic.costs import Role
from rules.strategic.state import MOST_PIECES, OBJECTIVES, SIDES, Order, Site, Stage

SCOUT, MAIN, REAR = Role.SCOUT, Role.MAIN_BODY, Role.REAR_GUARD
# For each turn and side: how many twelfths of its units go where, the fastest first.
PLANS = (
    (
        ((4, MAIN, Site.ALPHA), (1, REAR, Site.ALPHA), (2, REAR, Site.CHARLIE)),
        ((1, SCOUT, Site.BRAVO), (4, MAIN, Site.CHARLIE), (2, REAR, Site.ALPHA)),
    ),
    (
        ((1, SCOUT, Site.ALPHA), (3, MAIN, Site.ALPHA), (2, MAIN, Site.BRAVO), (1, REAR, Site.BRAVO)),
        ((1, SCOUT, Site.CHARLIE), (4, MAIN, Site.ALPHA), (2, REAR, Site.ALPHA), (2, MAIN, Site.SECOND_BASE)),
    ),
)


class DemoStrategic:
    """Each side is a player and their force, which brings every 'Mech that is fit to go."""

    def __init__(self, by: Callable[[User], Call], first: tuple[User, Force], second: tuple[User, Force]) -> None:
        self.by, self.users, self.campaign = by, (first[0], second[0]), by(first[0]).campaign
        self.armies = [self._army(force) for _, force in (first, second)]
        budget = max(sum(army.values()) for army in self.armies)
        entry = making.start_game(by(first[0]), first=first[1], second=second[1], budget=budget)
        self.game = StrategicGame.objects.get(pk=entry.answer["game"])

    def _army(self, force: Force) -> dict[Unit, int]:
        """Each unit, and its production cost."""
        units = [unit for unit in Unit.objects.filter(force=force) if not making.bar_to_mustering(unit)]
        found = quotes(self.campaign, self.campaign.rules, units)
        costed = [unit for unit in units if not found[unit.name].problem][:MOST_PIECES]
        return {unit: found[unit.name].profile.production for unit in costed}

    def _do(self, side: int, action: Action, **arguments: object) -> None:
        action(self.by(self.users[side]), game=self.game, **arguments)
        self.game.refresh_from_db()

    def _order(self, turn: int) -> None:
        self._do(0, actions.begin_turn)
        for side in SIDES:
            army = sorted(self.game.unsealed().army(side), key=lambda piece: -piece.profile.walk)
            shares = ((Order(role, site), max(part * len(army) // 12, 1)) for part, role, site in PLANS[turn][side])
            orders = [order for order, many in shares for _ in range(many)]
            self._do(side, actions.give_orders, orders={p.key: order for p, order in zip(army, orders, strict=False)})

    def _go_to(self, site: Site | None) -> None:
        self._do(0, actions.go_to, site=site)
        if (state := self.game.unsealed()).stage == Stage.ADVANCE:
            (side,) = state.waiting
            self._do(side, actions.send_scouts, keys=[piece.key for piece in state.here(side, SCOUT)])
        if (state := self.game.unsealed()).stage == Stage.COMMIT:
            for side in state.waiting:
                self._do(side, actions.commit, roles={})

    def play(self) -> None:
        for side in SIDES:
            self._do(side, making.muster, units=list(self.armies[side]))
        self._order(0)
        for site in (*OBJECTIVES, None):
            self._go_to(site)
        for side in SIDES:
            self._do(side, actions.end_turn)
        self._order(1)
        self._go_to(Site.ALPHA)
