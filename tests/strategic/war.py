"""A strategic game between two people, played through the real actions."""

from fractions import Fraction

from campaigns.battles.actions import agree_to_report, file_report
from campaigns.battles.report import Report, UnitReport
from campaigns.strategic import actions, making
from campaigns.strategic.models import Encounter, StrategicGame
from rules.strategic.costs import Profile, Role
from rules.strategic.state import Order, Site
from tests import play

LANCE = ("Locust LCT-1V", "Hunchback HBK-4G", "Marauder MAD-3R", "Atlas AS7-D")
# With these dice, each objective is at distance 4 and worth 140: a stand-up fight, a territory and a grab.
OBJECTIVES = (2, 2, 3, 4, 1, 2, 2, 3, 4, 3, 2, 2, 3, 4, 5)
RADIO = Profile(80, 30, 6, 30, walk=6, tons=0, comms_tons=Fraction(5))


def order(text):
    """Such as "alpha scout", or "reserve"."""
    *site, role = text.split()
    return Order(Role({"main": "main_body", "rear": "rear_guard"}.get(role, role)), Site(site[0]) if site else None)


class War:
    def __init__(self, cast, people=None, sides=None, **settings):
        self.cast, self.people = cast, people or (cast.player, cast.rival)
        first, second = sides or [person.member for person in self.people]
        self.pk = making.start_game(cast.gm.call(), first=first, second=second, **settings).answer["game"]

    @property
    def row(self):
        return StrategicGame._base_manager.select_related("first", "second").get(pk=self.pk)

    @property
    def state(self):
        return self.row.unsealed()

    @property
    def forces(self):
        return (row := self.row).first, row.second

    def do(self, side, action, *dice, **arguments):
        return action(self.people[side].call(*dice), game=self.row, **arguments)

    def muster(self, side, names=LANCE):
        designs = {name: play.design(self.cast, name) for name in set(names)}
        return self.do(side, making.muster, designs=[designs[name] for name in names])

    def begin(self, first=LANCE, second=LANCE):
        self.muster(0, first), self.muster(1, second)
        self.do(0, actions.begin_turn, *OBJECTIVES)
        return self

    def orders(self, side, *texts):
        """One for each of the side's units in turn. The rest are inactive."""
        orders = {piece.key: order(text) for piece, text in zip(self.state.army(side), texts, strict=False)}
        return self.do(side, actions.give_orders, orders=orders)

    def commit(self):
        for side in self.state.waiting:
            self.do(side, actions.commit, roles={})

    def open(self, site):
        """Up to the main battle, if there are no scouts."""
        self.do(0, actions.go_to, site=site and Site(site))
        self.commit()

    def encounter(self, number=None):
        number = number or self.state.open_fights[0].number
        return Encounter.objects.select_related("battle").get(game=self.pk, number=number)

    def report(self, holder="neither", *, rows=None, exits=None, tally=(0, 0), number=None):
        """`rows` and `exits` are by piece."""
        ids = {key: piece.recruit.source for key, piece in self.state.pieces.items()}
        extras = {f"{ids[key]}-exit": int(way) for key, way in (exits or {}).items() if way}
        extras |= {f"tally-{side}": points for side, points in enumerate(tally) if points}
        told = {ids[key]: UnitReport(**row) for key, row in (rows or {}).items()}
        battle = self.encounter(number).battle
        file_report(self.people[0].call(), battle=battle, report=Report(holder, (), told, extras=extras))
        return battle

    def fight(self, *arguments, **more):
        return agree_to_report(self.people[1].call(), battle=self.report(*arguments, **more))

    def play_out(self):
        """The rest of the turn, with no more fights."""
        while (state := self.state).stage == "choose":
            self.do(0, actions.go_to, site=next((s for s in list(Site)[:3] if s not in state.turn.results), None))
            if self.state.stage == "commit":
                self.commit()


def as_action(name, arguments):
    """The action for a bot's move outside a fight, and its arguments. The bot's recruits must be designs."""
    renamed = {"recruits": "designs", "advancing": "keys"}
    action = {"muster": making.muster, "refit": actions.end_turn}.get(name) or getattr(actions, name)
    return action, {renamed.get(key, key): value for key, value in arguments.items()}
