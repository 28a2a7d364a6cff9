from datetime import date

from campaigns.battles.models import Battle
from campaigns.roster.models import Crew
from campaigns.story import actions
from campaigns.story.dating import set_date
from campaigns.story.models import Award, WriteUp
from tests import play


def prepare(cast):
    force = play.field_force(cast, cast.player, "Storytellers", play.LANCE[:1])
    play.fight(cast, force)


MOVES = {
    set_date: (
        2,
        lambda m: {
            "day": m.one(date.min, date(3070, 5, 1), date.max),
            "track_days": m.one(0, 7),
            "contract_days": 60,
            "beginning": m.one(True, False),
        },
    ),
    actions.write_up: (3, lambda m: {"battle": m.row(Battle, status="settled"), "text": m.one("Won.", "*Lost*", "")}),
    actions.take_down: (1, lambda m: {"written": m.row(WriteUp), "reason": m.one("", "Spoilers")}),
    actions.bestow: (2, lambda m: {"crew": m.row(Crew), "title": m.one("Star", "Cross", "")}),
    actions.withdraw_award: (1, lambda m: {"award": m.row(Award), "reason": "A slip"}),
}
