"""Whoever is about to leave a force with no way on is told first."""

from campaigns.market.sales import sell_units
from campaigns.roster.models import Unit
from campaigns.tracks.authoring import remove_track, write_track
from campaigns.tracks.buying import buy_track
from campaigns.tracks.revising import change_tracks
from tests import play

STRANDED = "That leaves Wolfmen with no next track, until a GM opens or generates one."


def test_removing_the_only_next_tracks(game, force):
    first, second = play.track(game), play.track(game)
    assert remove_track.preview(game.gm.call(), track=first).notes == []
    assert change_tracks.preview(game.gm.call(), tracks=[first, second], change="remove").notes == [STRANDED]
    remove_track(game.gm.call(), track=first)
    assert STRANDED in game.gm.client.get(second.url("track_remove")).text


def test_cutting_the_only_link_from_a_bought_track(game, force):
    first = play.track(game, leads_to=[play.track(game, opening=False)])
    buy_track(game.player.call(), force=force, track=first)
    assert write_track.preview(game.gm.call(), track=first, terms=first.terms(), opening=True).notes == [STRANDED]


def test_writing_a_track_that_nothing_leads_to(game):
    first = play.track(game)
    terms = first.terms() | {"name": "Lonely"}
    assert "No track leads here yet" in write_track.preview(game.gm.call(), terms=terms).notes[0]
    assert write_track.preview(game.gm.call(), terms=terms, follows=[first]).notes == []


def test_selling_every_unit_after_buying_a_track(game, force):
    battle, units = play.take(game, force), list(Unit.objects.filter(force=force))
    assert sell_units.preview(game.player.call(), force=play.fresh(force), units=units[1:]).notes == []
    nothing, taken = sell_units(game.player.call(), force=force, units=units).notes
    assert (nothing, f"already taken {battle}" in taken) == ("That leaves Wolfmen with nothing to field.", True)
    pages = "".join(game.player.client.get(path).text for path in (game.campaign.path, force.url("force_tracks")))
    assert (battle.url("deploy") in pages, "has nothing to field" in pages) == (False, True)
