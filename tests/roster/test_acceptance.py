import pytest

from campaigns.core.approvals import approve, decline
from campaigns.core.force_actions import seat_player
from campaigns.core.models import Approval
from campaigns.roster.actions import dismiss_crew
from campaigns.roster.construction.acceptance import submit_force
from campaigns.roster.construction.planning import replan_crew
from campaigns.roster.construction.rolling import roll_remaining
from campaigns.roster.purse import convert
from campaigns.roster.selectors import roster_of
from rules.chaos.construction import Recruit
from tests.core.clients import queries
from tests.play import fresh, waiting
from tests.roster.building import cp, found, plan
from tests.roster.checks import Form, proven, refused


def build_one(person, force):
    unit = plan(person, force)
    roll_remaining(person.call(), force=force)
    return unit


@pytest.fixture
def newcomers_unit(game, force):
    seat_player(game.gm.call(), force=force, member=game.partner.member)
    return build_one(game.partner, force)


def test_acceptance_opens_play_and_loses_the_unspent_cp(game, new_force):
    unit = build_one(game.player, new_force)
    proven(game, game.player, submit_force, force=new_force)
    refused("still being built", game.player, convert, force=new_force, amount=10, source="wp", target="sp")
    refused("not waiting for you", game.player, approve, approval=waiting(new_force))
    proven(game, game.gm, approve, approval=waiting(new_force))
    assert (fresh(new_force).active, fresh(new_force).wp, cp(game.player, new_force)) == (True, 1000, 0)
    refused("no longer under construction", game.player, replan_crew, unit=unit, recruit=Recruit())


def test_an_unfinished_force_is_not_sent(game, new_force):
    refused("nothing to accept", game.player, submit_force, force=new_force)
    plan(game.player, new_force)
    refused("Still to roll", game.player, submit_force, force=new_force)


def test_a_change_takes_the_request_back(game, new_force):
    unit = build_one(game.player, new_force)
    Form(game.player, new_force, "submit").send()
    request = waiting(new_force)
    replan_crew(game.player.call(), unit=unit, recruit=Recruit(4, 5))
    refused("lapsed", game.gm, approve, approval=request)


def test_a_late_joiner_brings_cp_but_no_wp(game, force, newcomers_unit):
    assert (cp(game.partner, force), fresh(force).wp) == (64, 1000)
    assert roster_of(game.campaign.rules, force).fp.value == 39
    refused("under construction", game.partner, dismiss_crew, crew=newcomers_unit.crew)
    submit_force(game.partner.call(), force=force)
    approve(game.gm.call(), approval=waiting(force))
    assert (roster_of(game.campaign.rules, force).fp.value, cp(game.partner, force)) == (48, 0)


def test_nobody_else_finishes_a_late_joiners_units(game, force, newcomers_unit):
    refused("no new units", game.player, submit_force, force=force)
    assert not game.player.client.get(force.url("build")).context["complete"]
    assert game.partner.client.get(force.url("build")).context["complete"]


def test_two_late_joiners_do_not_hold_each_other_up(game, force, newcomers_unit):
    submit_force(game.partner.call(), force=force)
    second = game.admit("second", "player", force)
    theirs = plan(second, force)
    assert second.client.get(force.url("build")).context["waiting"] is None
    approve(game.gm.call(), approval=Approval.objects.get(status="waiting"))
    assert (fresh(newcomers_unit).provisional, fresh(theirs).provisional, cp(second, force)) == (False, True, 64)


def test_the_build_page_takes_no_more_queries_for_more_units(game, new_force):
    plan(game.player, new_force)
    few = queries(game.player, new_force.url("build"))
    for _ in range(4):
        plan(game.player, new_force)
    assert queries(game.player, new_force.url("build")) == few


def test_a_partner_who_has_built_nothing_keeps_their_cp(game, new_force):
    seat_player(game.gm.call(), force=new_force, member=game.partner.member)
    build_one(game.player, new_force)
    submit_force(game.player.call(), force=new_force)
    approve(game.gm.call(), approval=waiting(new_force))
    assert (cp(game.player, new_force), cp(game.partner, new_force)) == (0, 73)
    theirs = build_one(game.partner, new_force)
    submit_force(game.partner.call(), force=new_force)
    approve(game.gm.call(), approval=waiting(new_force))
    assert (fresh(theirs).provisional, cp(game.partner, new_force)) == (False, 0)


@pytest.fixture
def half_built(game, new_force):
    """The player and the partner each have one unit, and 64 CP left."""
    seat_player(game.gm.call(), force=new_force, member=game.partner.member)
    for person in (game.player, game.partner):
        build_one(person, new_force)
    return new_force


def test_a_partner_consents_before_their_cp_are_lost(game, half_built):
    entry = Form(game.player, half_built, "submit").send()
    assert "lose partner's 64 unspent CP" in entry.summary
    assert "waits for a partner" in game.player.client.get(half_built.url("build")).text
    proven(game, game.partner, approve, approval=waiting(half_built))
    assert (fresh(half_built).building, cp(game.partner, half_built)) == (True, 64)
    refused("already waiting", game.player, submit_force, force=half_built)
    approve(game.gm.call(), approval=waiting(half_built))
    assert (fresh(half_built).active, cp(game.partner, half_built)) == (True, 0)


def test_a_partner_may_decline_or_go_on_building(game, half_built):
    submit_force(game.player.call(), force=half_built)
    decline(game.partner.call(), approval=waiting(half_built), reason="I want a tank")
    assert "I want a tank" in game.player.client.get(half_built.url("build")).text
    submit_force(game.player.call(), force=half_built)
    plan(game.partner, half_built)
    assert not Approval.objects.filter(status="waiting").exists()


def test_a_gm_answers_for_an_absent_partner(game, half_built):
    submit_force(game.player.call(), force=half_built)
    approve(game.gm.call(), approval=waiting(half_built))
    assert fresh(half_built).active


def test_a_gm_who_shares_the_force_gives_a_reason_to_lose_a_partners_cp(game, half_built):
    seat_player(game.gm.call(), force=half_built, member=game.gm.member)
    refused("would lose player's 64 unspent CP and partner's", game.gm, submit_force, force=half_built)
    submit_force(game.gm.call(overruling="They told me to"), force=half_built)
    assert fresh(half_built).active


def test_only_a_force_built_with_cp_hears_of_them_at_the_finish(game, new_force):
    assert "Construction Points that" in Form(game.player, new_force, "submit").html
    assert "Construction Points" not in Form(game.rival, found(game.rival, "Old", carried_over=True), "submit").html
