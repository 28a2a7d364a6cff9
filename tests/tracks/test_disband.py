import pytest

from campaigns.core.approvals import approve
from campaigns.core.errors import Forbidden
from campaigns.tracks.buying import buy_track
from campaigns.tracks.hard_times import disband
from rules.refusal import Refusal
from tests import play
from tests.battles.forms import Tab, as_quoted
from tests.play import take_back


def test_a_bought_track_is_called_off_with_no_refund(game, force):
    battle = play.take(game, force)
    entry = as_quoted(disband, game.player, force=force)
    assert (play.fresh(force).stage, play.fresh(battle).status) == ("disbanded", "called_off")
    assert play.purse(force) == (700, 0, 0)
    assert "Called off" in game.player.client.get(force.url("force_tracks")).text
    take_back(game.player, entry)
    assert (play.fresh(force).stage, play.fresh(battle).status) == ("active", "deploying")


def test_a_disbanded_force_takes_no_more_part(game, force):
    Tab(game.player, force.url("disband")).commit()
    with pytest.raises(Refusal, match="has disbanded"):
        buy_track(game.player.call(), force=force, track=play.track(game))
    assert game.player.client.get(force.url("disband")).status_code == 403


def test_no_force_disbands_to_escape_a_battle(game, force):
    play.engage(game, force)
    assert "Settle that battle first" in Tab(game.player, force.url("disband")).refused("__all__")


def test_a_shared_force_disbands_by_consent(game, shared_force):
    with pytest.raises(Forbidden):
        disband(game.rival.call(), force=shared_force)
    as_quoted(disband, game.player, force=shared_force)
    assert play.fresh(shared_force).active
    approve(game.partner.call(), approval=play.waiting(shared_force))
    assert play.fresh(shared_force).stage == "disbanded"
