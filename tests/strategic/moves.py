"""Random moves in strategic games. Each is chosen for a game that is waiting for it.

The moves that come late in a turn are too rare among so many undos; `test_whole_games.py` plays those."""

from campaigns.strategic import actions, gm_actions, making
from campaigns.strategic.models import StrategicGame
from tests import play
from tests.site.moves import NothingToPick
from tests.strategic import bots
from tests.strategic.war import LANCE, RADIO, as_action


def _live():
    return list(StrategicGame.objects.filter(over=False, void=False).select_related("first", "second"))


def _start(m):
    if _live():
        raise NothingToPick
    return {"first": m.cast.player.member, "second": m.cast.rival.member, "way": m.one("fast", "bean_counting")}


def _any(m, **more):
    if not (games := _live()):
        raise NothingToPick
    return {"game": m.one(*games), **more}


def _at(stage):
    def pick(m):
        row = _any(m)["game"]
        if (state := row.unsealed()).stage != stage:
            raise NothingToPick
        side = m.one(*state.waiting)
        name, arguments = bots.choose(state, side, m.random, shelf=[play.design(m.cast, name) for name in LANCE[:2]])
        return {"game": row, "by": (row.first, row.second)[side], **as_action(name, arguments)[1]}

    return pick


MOVES = {
    making.start_game: (20, _start),
    making.type_costs: (2, lambda m: {"design": play.design(m.cast, "Phoenix Hawk PXH-3M"), "profile": RADIO}),
    making.muster: (20, _at("muster")),
    actions.begin_turn: (20, _at("roll")),
    actions.give_orders: (20, _at("orders")),
    actions.go_to: (20, _at("choose")),
    actions.commit: (20, _at("commit")),
    gm_actions.pass_over: (12, lambda m: _any(m, side=m.one(0, 1))),
    gm_actions.correct: (5, lambda m: _any(m, side=m.one(0, 1), points=m.one(-50, 50), reason="A bet")),
}
