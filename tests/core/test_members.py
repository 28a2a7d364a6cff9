"""Roles, leaving, and what happens to an account."""

import pytest

from accounts.actions import close_account, issue_reset
from campaigns.core.member_actions import accept_invitation, change_role, remove_member
from campaigns.core.models import Entry, Invitation, Member
from rules.refusal import Refusal
from tests import play
from tests.cast import Person
from tests.core.clients import buy_sp, latest, said, submit


def test_the_only_gm_must_hand_over_first(game):
    gm = game.gm.member
    for route, values in (("member_remove", {}), ("member_role", {"role": "player"})):
        reply = submit(game.gm, gm.url(route), **values)
        assert (reply.status_code, "Make someone else a GM first" in said(reply)) == (400, True)
    submit(game.gm, game.player.member.url("member_role"), role="gm")
    assert submit(game.gm, gm.url("member_remove")).url == "/"
    assert [member.name for member in Member.objects.filter(role="gm", present=True)] == ["player"]


def test_a_gm_who_has_left_does_not_count_as_another(game):
    second = game.admit("second", "gm")
    remove_member(second.call(), member=game.gm.member)
    with pytest.raises(Refusal, match="second is the only GM"):
        change_role(second.call(), member=second.member, role="player")
    with pytest.raises(Refusal, match="gm has left"):
        change_role(second.call(), member=game.gm.member, role="player")


def test_a_closed_account_leaves_its_force_and_history(game, force):
    entry = buy_sp(game.player, force)
    close_account(game.player.user)
    assert (game.player.member.present, latest(game).summary) == (False, "player closed their account")
    assert game.gm.client.get(force.path).status_code == 200
    assert entry.summary in said(game.gm.client.get(f"{game.campaign.path}journal/"))
    buy_sp(game.gm, force)
    assert play.purse(force) == (800, 100, 0)


def test_the_only_gm_of_one_campaign_cannot_close_their_account_or_half_leave_another(game, elsewhere):
    link = Invitation.objects.filter(campaign=elsewhere.campaign, role="player").first()
    accept_invitation(Person(game.gm.user, elsewhere.campaign).call(), invitation=link)
    with pytest.raises(Refusal, match="only GM of Test campaign"):
        close_account(game.gm.user)
    assert Member.objects.filter(user=game.gm.user, present=True).count() == 2
    assert play.fresh(game.gm.user).is_active


def test_the_last_person_may_close_their_account_and_the_links_die_with_it(game):
    for member in Member.objects.exclude(role="gm"):
        remove_member(game.gm.call(), member=member)
    close_account(game.gm.user)
    assert (Member.objects.filter(present=True).count(), Invitation.objects.filter(revoked=False).count()) == (0, 0)


def test_a_reset_link_is_journaled_in_the_users_campaigns_but_not_shown(game, elsewhere):
    path = issue_reset(game.player.user, by=game.stranger.user)
    entry = Entry.objects.get(kind="member.reset")
    assert (entry.campaign, entry.final) == (game.campaign, True)
    page = said(game.rival.client.get(entry.path))
    assert "stranger, issued a password reset link for player" in page
    assert path.split("/")[-2] not in page
    assert game.stranger.client.get(game.campaign.path).status_code == 404
