import pytest

from campaigns.battles.deployment import deploy
from campaigns.core.approvals import approve
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.force_actions import seat_player
from campaigns.core.models import Entry
from campaigns.tracks.hard_times import disband
from campaigns.tracks.joint.actions import join_track
from campaigns.tracks.models import Purchase
from campaigns.tracks.versus.actions import call_off_challenge, challenge
from campaigns.tracks.versus.sealing import pass_over
from rules.refusal import Refusal
from tests import play
from tests.tracks.versus import duel
from tests.transfer.moving import assert_moves_whole


def test_each_force_pays_the_whole_cost_and_options_that_change_the_enemy_are_dropped_meanwhile(game, force, hawks):
    options = [{"name": "Rain", "bonus": 50, "text": ""}, {"name": "More", "bonus": 200, "opposing_change": 25}]
    track = play.track(game, options=options)
    battle = Purchase.objects.get(
        battle=play.buy_track(game.player.call(), force=force, track=track, options=[0, 1]).answer["battle"]
    ).battle
    challenge(game.rival.call(), force=hawks, battle=battle)
    with pytest.raises(Forbidden):
        approve(game.rival.call(), approval=play.waiting(hawks))
    assert play.purse(hawks) == (1000, 0, 0)
    entry = approve(game.player.call(), approval=play.waiting(hawks))
    assert (play.purse(force), play.purse(hawks)) == ((700, 0, 0), (700, 0, 0))
    assert [(each.chosen, each.challenger) for each in Purchase.objects.all()] == [([0], False), ([0], True)]
    assert any("drops More" in note for note in entry.notes)
    assert_moves_whole(game.gm)

    entry = call_off_challenge(game.gm.call(), battle=battle, reason="Snowed in")
    (bought,) = Purchase.objects.filter(battle=battle)
    assert (bought.chosen, bought.scenario.opposing_percent - track.opposing_percent) == ([0, 1], 25)
    assert any("brings back More" in note for note in entry.notes)


def test_a_force_that_has_deployed_in_the_open_cannot_be_challenged(game, force, hawks):
    with pytest.raises(Conflict, match="in the open"):
        challenge(game.rival.call(), force=hawks, battle=play.engage(game, force))


def test_nobody_plays_both_sides_and_no_third_force_gets_in(game, force, hawks, facing):
    with pytest.raises(Refusal, match="nobody plays both sides"):
        seat_player(game.gm.call(), force=hawks, member=game.player.member)
    third = play.field_force(game, game.rival, "Third", play.LANCE[:1])
    with pytest.raises(Conflict, match="Hawks already fights"):
        challenge(game.rival.call(), force=third, battle=facing)
    with pytest.raises(Conflict, match="nobody can join"):
        join_track(game.rival.call(), force=third, battle=facing, cost_share=0, reward_share=0)
    own = play.field_force(game, game.rival, "Fourth", play.LANCE[:1])
    with pytest.raises(Refusal, match="Nobody plays both sides"):
        challenge(game.rival.call(), force=own, battle=play.take(game, third))


def test_a_deployment_is_its_own_players_to_seal_and_to_change_until_both_are_in(game, force, hawks, facing):
    with pytest.raises(Forbidden, match="sealed"):
        duel.seal(game.gm, facing, force, "Marauder")
    with pytest.raises(Conflict):
        deploy(game.player.call(), battle=facing, units=list(force.units.all()))
    duel.seal(game.player, facing, force, "Marauder")
    duel.seal(game.player, facing, force, "Griffin", "Wolverine")
    assert (play.fresh(force).in_battle, facing.deployments.count()) == ("The Ford", 0)
    entry = duel.seal(game.rival, facing, hawks, "Jenner")
    assert entry.revealed
    assert [each.unit.chassis for each in facing.deployments.all()] == ["Griffin", "Wolverine", "Jenner"]
    with pytest.raises(Conflict, match="revealed already"):
        duel.seal(game.player, facing, force, "Marauder")


def test_a_gm_deploys_for_a_side_that_never_answers(game, force, hawks, facing):
    duel.seal(game.player, facing, force, "Marauder")
    pass_over(game.gm.call(), battle=facing, force=hawks, reason="No answer for a week")
    assert (play.fresh(facing).status, facing.deployments.count()) == ("fighting", 4)


def test_calling_it_off_refunds_the_challenger_and_leaves_the_buyer_its_track(game, force, hawks, facing):
    duel.seal(game.player, facing, force, "Marauder")
    for person, own in ((game.player, force), (game.rival, hawks)):
        with pytest.raises(Refusal, match="The Ford"):
            disband(person.call(), force=own)
    call_off_challenge(game.gm.call(), battle=facing, reason="Snowed in")
    assert (play.purse(force), play.purse(hawks)) == ((700, 0, 0), (1000, 0, 0))
    deploy(game.player.call(), battle=facing, units=list(force.units.all()))
    play.settle(game, facing, met=[0])
    assert play.purse(force) == (1000, 0, 0)


def test_after_a_reveal_is_undone_both_sides_choose_again(game, force, hawks, fighting):
    reveal = Entry.objects.get(revealed=True)
    with pytest.raises(Forbidden, match="revealed"):
        play.take_back(game.rival, reveal)
    play.take_back(game.gm, reveal)
    assert [play.fresh(each).in_battle for each in (force, hawks)] == ["", ""]
    duel.seal(game.rival, fighting, hawks, "Locust")
    assert play.fresh(fighting).status == "deploying"
