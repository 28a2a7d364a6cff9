from campaigns.battles.models import Battle
from campaigns.pictures import actions
from campaigns.pictures.models import Picture
from tests import play
from tests.pictures.images import encoded


def prepare(cast):
    play.fight(cast, play.field_force(cast, cast.player, "Painters", play.LANCE[:1]))


def _picture(m):
    return m.one(encoded(), encoded("blue"), None)


MOVES = {
    actions.set_portrait: (2, lambda m: {"crew": m.crew(), "picture": _picture(m)}),
    actions.set_miniature: (2, lambda m: {"unit": m.unit(), "picture": _picture(m)}),
    actions.set_emblem: (2, lambda m: {"force": m.force(), "picture": _picture(m)}),
    actions.add_photos: (
        3,
        lambda m: {"battle": m.row(Battle, status="settled"), "pictures": [encoded()] * m.one(1, 5)},
    ),
    actions.take_down_photo: (2, lambda m: {"picture": m.row(Picture, kind="photo"), "reason": m.one("", "Blurred")}),
}
