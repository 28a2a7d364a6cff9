from campaigns.atlas import actions
from campaigns.atlas.models import World
from campaigns.battles.models import Battle
from tests import play
from tests.pictures.images import encoded


def prepare(cast):
    play.fight(cast, play.field_force(cast, cast.player, "Wanderers", play.LANCE[:1]), place="Tharkad")


def _pin(m):
    held = m.one({}, {"faction": "periphery"}, {"holder": m.force()})
    changed = {"world": m.row(World)} if m.one(True, False) else {}
    return {
        "name": m.one("Tharkad", "Luthien", "Sian", ""),
        "across": m.one(0, 500, 1000),
        "down": 7,
        **held,
        **changed,
    }


MOVES = {
    actions.set_map: (1, lambda m: {"picture": m.one(encoded(), encoded(), None)}),
    actions.pin_world: (5, _pin),
    actions.remove_world: (1, lambda m: {"world": m.row(World)}),
    actions.move_force: (2, lambda m: {"force": m.force(), "world": m.row(World)}),
    actions.place_battle: (2, lambda m: {"battle": m.row(Battle, status="settled"), "world": m.row(World)}),
}
