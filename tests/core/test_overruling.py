"""The table's word beats the rules: a GM overrules a refusal with a reason that everyone sees."""

import pytest

from campaigns.battles.deployment import deploy
from campaigns.core.models import Entry
from campaigns.roster.models import Unit
from campaigns.tracks.buying import buy_track
from campaigns.tracks.hard_times import stand_down
from rules.refusal import Refusal
from tests import play
from tests.site.reading import PageReader


def test_a_gm_deploys_past_the_limit_through_the_page(game, force):
    battle = play.take(game, force, share_percent=50)
    form = {"units": [unit.pk for unit in Unit.objects.filter(force=force)]}
    for person, offered in ((game.player, False), (game.gm, True)):
        refused = person.client.post(battle.url("deploy"), form)
        assert (refused.status_code, 'name="overruling"' in refused.text) == (400, offered)
    preview = game.gm.client.post(battle.url("deploy"), {**form, "preview": 1}, headers={"HX-Request": "true"})
    assert 'name="overruling"' in preview.text
    assert game.gm.client.post(battle.url("deploy"), {**form, "overruling": "Last stand"}).status_code == 302
    entry = Entry.objects.first()
    assert (play.fresh(battle).fp, entry.reason) == (39, "Last stand")
    assert entry.notes[0].startswith("The GM overrules this: “That is 39 FP, and this track allows 19.5.")


def test_a_players_reason_overrules_nothing(game, force):
    battle = play.take(game, force, share_percent=50)
    with pytest.raises(Refusal, match=r"this track allows 19\.5"):
        deploy(game.player.call(overruling="Please"), battle=battle, units=list(Unit.objects.filter(force=force)))


def test_a_gm_lets_a_force_borrow_twice_running(game, force):
    play.fund(game, force, wp=100)
    second = play.track(game, opening=False)
    play.fight(game, force, cost=300, met=[0], leads_to=[second])
    with pytest.raises(Refusal, match="its last track was on debt too"):
        buy_track(game.gm.call(), force=force, track=second)
    entry = buy_track(game.gm.call(overruling="The bank is feeling kind"), force=force, track=second)
    assert (play.purse(force), entry.reason) == ((0, 0, 300), "The bank is feeling kind")


def test_a_gm_lets_a_track_pass_for_a_force_that_could_fight(game, force):
    assert "overruling" in PageReader(game.gm.client.get(force.url("stand_down")).text).names
    stand_down(game.gm.call(overruling="Winter"), force=force)
    assert play.fresh(force).tracks_passed == 1


def test_a_reason_that_was_not_needed_leaves_no_mark(game, force):
    battle = play.take(game, force)
    entry = deploy(game.gm.call(overruling="In case"), battle=battle, units=list(Unit.objects.filter(force=force)))
    assert (entry.reason, entry.notes) == ("Acting for Wolfmen: its players are away", [])
