import pytest

from campaigns.battles.actions import file_report
from campaigns.battles.correction.actions import correct_report
from campaigns.battles.deployment import deploy
from campaigns.battles.drafts import draft_of
from campaigns.battles.models import Battle
from campaigns.battles.report import Report
from campaigns.core.approvals import approve
from campaigns.core.audit import faults_in
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.member_actions import change_role
from campaigns.opposition.actions import generate_forces
from campaigns.opposition.commanders import name_commander
from campaigns.tracks.hard_times import disband
from campaigns.tracks.joint.actions import join_track
from campaigns.tracks.models import Purchase
from rules.refusal import Refusal
from tests import play
from tests.battles.forms import Tab


@pytest.fixture
def guest(game, force):
    return play.field_force(game, game.rival, "Guests", play.LANCE[:2])


def join(game, guest, battle, cost=33, reward=40):
    join_track(game.rival.call(), force=guest, battle=battle, cost_share=cost, reward_share=reward)
    approve(game.player.call(), approval=play.waiting(guest))
    joined = Battle.objects.get(force=guest)
    deploy(game.rival.call(), battle=joined, units=list(guest.units.all()))
    return play.fresh(joined)


def test_each_force_pays_and_earns_its_own_share(game, force, guest):
    battle = play.engage(game, force, cost=305, rewards=(201, 300))
    joined = join(game, guest, battle)
    assert (play.purse(force), play.purse(guest)) == ((795, 0, 0), (900, 0, 0))
    assert set(joined.in_the_fight()) == {battle, joined}
    play.settle(game, battle, met=[0], holder="us")
    assert draft_of(joined) == {"holder": "us", "met-0": "on"}
    play.settle(game, joined, met=[0], holder="us")
    assert (play.purse(force), play.purse(guest)) == ((795 + 120, 0, 0), (900 + 80, 0, 0))


def test_only_the_buyers_players_or_a_gm_can_agree(game, force, guest):
    battle = play.take(game, force)
    join_track(game.rival.call(), force=guest, battle=battle, cost_share=50, reward_share=50)
    assert play.purse(guest) == (1000, 0, 0)
    for person in (game.rival, game.partner):
        with pytest.raises(Forbidden):
            approve(person.call(), approval=play.waiting(guest))


def test_every_player_of_a_shared_buyer_must_agree(game, shared_force, guest):
    battle = play.take(game, shared_force)
    join_track(game.rival.call(), force=guest, battle=battle, cost_share=50, reward_share=50)
    approve(game.player.call(), approval=play.waiting(guest))
    assert not Purchase.objects.filter(force=guest).exists()
    approve(game.partner.call(), approval=play.waiting(guest))
    assert Purchase.objects.get(force=guest).reward_share == 50


def test_the_second_report_must_agree_with_the_first(game, force, guest):
    battle = play.engage(game, force)
    joined = join(game, guest, battle)
    play.settle(game, joined, met=[1], holder="enemy")
    with pytest.raises(Refusal, match="has Objective 2 met and the enemy holding the field"):
        play.settle(game, battle, met=[0, 1], holder="enemy")


def test_the_refund_repays_the_buyers_debt_and_the_guest_may_borrow(game, force, guest):
    play.fund(game, force, wp=200)
    play.fund(game, guest, wp=100)
    join(game, guest, play.take(game, force, cost=300), cost=50)
    assert (play.purse(force), play.purse(guest)) == ((50, 0, 0), (0, 0, 50))


def test_shares_never_pass_the_whole_and_a_fought_track_is_closed(game, force, guest):
    battle = play.engage(game, force)
    third = play.field_force(game, game.partner, "Third", play.LANCE[:1])
    joined = join(game, guest, battle, reward=70)
    with pytest.raises(Refusal, match="from 0 to 30% of the rewards"):
        join_track(game.partner.call(), force=third, battle=battle, cost_share=10, reward_share=31)
    play.settle(game, joined)
    with pytest.raises(Conflict, match="has been fought"):
        join_track(game.partner.call(), force=third, battle=battle, cost_share=10, reward_share=10)


def test_the_tracks_page_offers_it_and_the_battle_lists_both(game, force, guest):
    battle = play.take(game, force)
    link = f"{guest.path}join/{Purchase.objects.get().pk}/"
    assert link in game.rival.client.get(guest.url("force_tracks")).text
    join(game, guest, battle)
    assert "67%" in game.spectator.client.get(battle.path).text


def test_the_rewards_of_a_force_without_players_are_not_there_for_the_taking(game, force, guest):
    battle = play.take(game, force)
    change_role(game.gm.call(), member=game.player.member, role="spectator")
    join_track(game.rival.call(), force=guest, battle=battle, cost_share=0, reward_share=100)
    assert Purchase.objects.get().reward_share == 100
    assert Purchase.objects.get().force == force
    entry = approve(game.gm.call(figures={"price": 40}, overruling="Not for free"), approval=play.waiting(guest))
    assert (entry.worked[0].value, play.purse(guest)) == (40, (960, 0, 0))
    assert any("None follows it" in note for note in entry.notes)


def test_the_guest_fights_on_when_the_buyer_disbands(game, force, guest):
    joined = join(game, guest, play.take(game, force))
    disband(game.player.call(), force=force)
    generate_forces(game.rival.call(), battle=joined)
    for route in ("battle", "opposition", "tracker", "report"):
        assert game.rival.client.get(joined.url(route)).status_code == 200
    play.settle(game, joined, met=[0])
    assert list(faults_in(play.fresh(game.campaign))) == []


def test_no_enemy_is_asked_for_once_one_force_has_reported_the_fight(game, force, guest):
    battle = play.engage(game, force)
    join(game, guest, battle)
    assert "Prepare the enemy" in game.gm.client.get(game.campaign.path).text
    play.settle(game, battle, met=[0], holder="us")
    assert "Prepare the enemy" not in game.gm.client.get(game.campaign.path).text


def test_a_gm_sees_that_two_filed_reports_disagree_before_confirming_either(game, force, guest):
    battle = play.engage(game, force)
    joined = join(game, guest, battle)
    file_report(game.player.call(), battle=battle, report=Report("us", (0,)))
    early = Tab(game.gm, battle.url("report"))
    filed = file_report(game.rival.call(), battle=joined, report=Report("enemy"))
    assert "Wolfmen has filed Objective 1 met and your side holding the field" in filed.notes[0]
    assert "Guests reports no objective met and the enemy holding the field" in early.send().text
    assert play.fresh(battle).status == "filed"


def test_one_correction_reaches_both_reports_although_they_were_confirmed_apart(game, force, guest):
    battle = play.engage(game, force)
    joined = join(game, guest, battle, cost=0, reward=40)
    for each in (battle, joined):
        play.settle(game, each)
    correct_report(game.gm.call(), battle=battle, report=Report("neither", (0,)), reason="Misread")
    assert (play.purse(force), play.purse(guest)) == ((820, 0, 0), (1080, 0, 0))
    assert play.fresh(joined).report["met"] == [0]


def test_a_force_whose_player_commands_the_enemy_cannot_join(game, force, guest):
    battle = play.take(game, force)
    name_commander(game.gm.call(), battle=battle, member=game.rival.member)
    with pytest.raises(Refusal, match="commands the enemy"):
        join_track(game.rival.call(), force=guest, battle=battle, cost_share=50, reward_share=50)
