"""Hard times, reached through the real actions."""

from campaigns.battles.deployment import deploy
from campaigns.battles.models import Battle
from campaigns.roster.selectors import roster_of
from campaigns.tracks.models import Purchase
from campaigns.tracks.position import positions
from tests import play


def position(game, force):
    return positions(game.campaign, [roster_of(game.campaign.rules, play.fresh(force))])[0]


def current(force):
    return Purchase.objects.get(force=force, open=True)


def finish(game, force, rows=None, *, most=None, **report):
    """Fight the track that the force has taken, with all that can go or the first `most`."""
    battle = Battle.objects.get(pk=current(force).battle_id)
    deploy(game.gm.call(), battle=battle, units=position(game, force).roster.ready[:most])
    return play.settle(game, battle, rows, **report)


def borrow_and_lose(game, force, rows=None, *, owing=200, **terms):
    play.fund(game, force, wp=300 - owing)
    play.take(game, force, **terms)
    return finish(game, force, rows)


def break_even(game, force, rows=None, **terms):
    """A track on debt that just repays it: the force has nothing, and may not borrow."""
    play.fund(game, force, wp=100)
    play.take(game, force, rewards=(200,), **terms)
    return finish(game, force, rows, met=[0])
