"""The demo's strategic game: one turn played, and the second stopped where scouts force a reveal."""

from collections.abc import Callable

from accounts.models import User
from campaigns.catalogue.selectors import designs_in
from campaigns.catalogue.starter import starter_parts
from campaigns.core.action import Action
from campaigns.core.models import Member
from campaigns.core.operation import Call
from campaigns.strategic import actions, making
from campaigns.strategic.models import StrategicGame
from campaigns.strategic.pricing import quotes
from campaigns.strategic.shop_forms import suggested
from rules.strategic.costs import Role
from rules.strategic.state import OBJECTIVES, SIDES, Order, Site, Stage

SCOUT, MAIN, REAR = Role.SCOUT, Role.MAIN_BODY, Role.REAR_GUARD
# For each turn and side: how many units go where, the fastest first.
PLANS = (
    (
        ((8, MAIN, Site.ALPHA), (2, REAR, Site.ALPHA), (4, REAR, Site.CHARLIE)),
        ((2, SCOUT, Site.BRAVO), (8, MAIN, Site.CHARLIE), (4, REAR, Site.ALPHA)),
    ),
    (
        ((2, SCOUT, Site.ALPHA), (6, MAIN, Site.ALPHA), (4, MAIN, Site.BRAVO), (3, REAR, Site.BRAVO)),
        ((2, SCOUT, Site.CHARLIE), (8, MAIN, Site.ALPHA), (2, REAR, Site.ALPHA), (3, MAIN, Site.SECOND_BASE)),
    ),
)


class DemoStrategic:
    def __init__(self, by: Callable[[User], Call], first: User, second: User) -> None:
        self.by, self.users = by, (first, second)
        self.campaign = by(first).campaign
        one, other = (Member.objects.get(campaign=self.campaign, user=user) for user in self.users)
        self.game = StrategicGame.objects.get(pk=making.start_game(by(first), first=one, second=other).answer["game"])

    def _do(self, side: int, action: Action, **arguments: object) -> None:
        action(self.by(self.users[side]), game=self.game, **arguments)
        self.game.refresh_from_db()

    def _muster(self) -> None:
        designs = {design.name: design for design in designs_in(self.campaign).filter(name__in=starter_parts())}
        found = quotes(self.campaign, self.campaign.rules, designs.values())
        prices = {name: quote.profile.production for name, quote in sorted(found.items()) if not quote.problem}
        for side in SIDES:
            names = suggested(prices, self.game.unsealed().settings.budget, f"demo {side}").elements()
            self._do(side, making.muster, designs=[designs[name] for name in names])

    def _order(self, turn: int) -> None:
        self._do(0, actions.begin_turn)
        for side in SIDES:
            army = sorted(self.game.unsealed().army(side), key=lambda piece: -piece.profile.walk)
            orders = [Order(role, site) for many, role, site in PLANS[turn][side] for _ in range(many)]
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
        self._muster()
        self._order(0)
        for site in (*OBJECTIVES, None):
            self._go_to(site)
        for side in SIDES:
            self._do(side, actions.end_turn)
        self._order(1)
        self._go_to(Site.ALPHA)
