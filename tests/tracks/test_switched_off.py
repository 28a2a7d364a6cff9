"""A Chaos Campaign with its tracks switched off."""

from campaigns.core.campaign_actions import change_settings
from campaigns.market.sales import sell_units
from campaigns.tracks.buying import buy_track
from campaigns.tracks.generating import generate_next_tracks, generate_tracks
from campaigns.tracks.hard_times import halt_sale
from campaigns.tracks.joint.actions import join_track
from tests import play
from tests.roster.checks import refused
from tests.tracks.states import finish


def switch(game, *, on):
    change_settings(game.gm.call(), tracks_on=on)


def test_no_track_is_taken_or_offered(game, force):
    track = play.track(game)
    switch(game, on=False)
    refused("switched off", game.player, buy_track, force=force, track=track)
    refused("switched off", game.player, generate_next_tracks, force=force)
    refused("switched off", game.gm, generate_tracks, seed=1, sized_for=force)
    for person in (game.player, game.gm):
        for path in (game.campaign.path, force.path, force.url("afford")):
            text = person.client.get(path).text
            offers = ("next track", "Keep enough for this track", force.url("force_tracks"), force.url("risks"))
            assert [offer for offer in offers if offer in text] == []
    assert "Tracks are switched off" in game.player.client.get(force.url("force_tracks")).text
    switch(game, on=True)
    buy_track(game.player.call(), force=force, track=track)


def test_a_new_gm_is_asked_to_choose_tracks_only_while_they_are_on(game):
    assert "Choose tracks" in game.gm.client.get(game.campaign.path).text
    switch(game, on=False)
    assert "Choose tracks" not in game.gm.client.get(game.campaign.path).text


def test_a_bought_track_is_fought_and_paid(game, force):
    battle, rivals = play.take(game, force), play.field_force(game, game.rival, "Hawks")
    switch(game, on=False)
    refused("switched off", game.rival, join_track, force=rivals, battle=battle, cost_share=50, reward_share=50)
    for path in (game.campaign.path, force.url("force_tracks")):
        assert battle.url("deploy") in game.player.client.get(path).text
    finish(game, force, met=[0])
    assert play.purse(force) == (900, 0, 0)


def test_debt_leads_to_the_market_and_never_to_a_refit(game, force):
    switch(game, on=False)
    play.fund(game, force, debt=50)
    assert force.url("sell") in game.player.client.get(game.campaign.path).text
    halted = halt_sale(game.gm.call(), force=force, reason="Mercy")
    assert halted.notes == ["The debt of 50 WP carries on. The force may take a contract or disband."]
    sold = sell_units(game.player.call(), force=force, units=[play.unit(force, "Griffin")])
    assert (sold.page, play.fresh(force).debt) == (force.url("market"), 0)
