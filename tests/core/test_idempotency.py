"""A request counts once, however often it is sent."""

import pytest

from campaigns.core.approvals import approve
from campaigns.core.errors import Conflict
from campaigns.core.member_actions import accept_invitation, invite, remove_member
from campaigns.core.models import Campaign, Entry, Force, Invitation, Roll, Seat
from campaigns.core.undo import undo
from rules.refusal import Refusal
from tests import play
from tests.core.clients import buy_sp, filled, hidden, latest, said


def test_a_repeat_gets_the_first_entry(game, force):
    first, again = (buy_sp(game.player, force, key="k") for _ in range(2))
    assert (again, again.answer, latest(game)) == (first, first.answer, first)
    assert play.purse(force) == (900, 50, 0)


def test_a_changed_request_is_refused(game, force):
    first = buy_sp(game.player, force, key="k")
    with pytest.raises(Conflict, match=f"other values \\(entry {first.number}\\)"):
        buy_sp(game.player, force, 200, key="k")
    assert play.purse(force) == (900, 50, 0)


def test_a_key_belongs_to_one_user(game, shared_force):
    assert buy_sp(game.player, shared_force, key="k") != buy_sp(game.partner, shared_force, key="k")
    assert play.purse(shared_force) == (800, 100, 0)


def test_a_refusal_leaves_its_key_free(game, force):
    with pytest.raises(Refusal, match="has only 1,000 WP"):
        buy_sp(game.player, force, 2000, key="k")
    buy_sp(game.player, force, key="k")
    assert play.purse(force) == (900, 50, 0)


def test_a_replay_after_undo_does_nothing(game, force):
    first = buy_sp(game.player, force, key="k")
    undone = undo(game.player.call(), entry_id=first.pk)
    assert (buy_sp(game.player, force, key="k"), latest(game)) == (first, undone)
    assert play.purse(force) == (1000, 0, 0)


def test_a_replay_rolls_no_dice(game, asked):
    approve(game.gm.call(1, 1, key="k"), approval=asked)
    approve(game.gm.call(6, 6, key="k"), approval=asked)
    assert [roll.faces for roll in Roll.objects.all()] == [[1, 1]]


def test_an_invitation_to_a_force_accepted_twice_seats_once(game, force):
    link = Invitation.objects.get(pk=invite(game.gm.call(), role="player", force=force).answer["id"])
    first, again = (accept_invitation(game.stranger.call(key="k"), invitation=link) for _ in range(2))
    assert (again, Seat.objects.filter(member=game.stranger.member).count()) == (first, 1)


def test_a_form_sent_twice_charges_once_though_the_money_is_gone(game, force):
    path = force.url("convert")
    form = filled(game.player, path, way="wp-sp", amount="1000")
    assert [game.player.client.post(path, form).url for _ in range(2)] == [force.path, force.path]
    assert play.purse(force) == (0, 500, 0)


def test_a_form_changed_after_back_is_asked_about_once(game, force):
    path, client = force.url("convert"), game.player.client
    form = filled(game.player, path, way="wp-sp", amount="100")
    client.post(path, form)
    refused = client.post(path, {**form, "amount": "200"})
    assert (refused.status_code, play.purse(force)) == (400, (900, 50, 0))
    assert "sent once already" in said(refused)
    assert client.post(path, {**form, "amount": "200", **hidden(refused)}).status_code == 302
    assert play.purse(force) == (700, 150, 0)


def test_a_form_sent_again_after_undo_says_so(game, force):
    path = force.url("convert")
    form = filled(game.player, path, way="wp-sp", amount="100")
    game.player.client.post(path, form)
    undo(game.gm.call(), entry_id=latest(game).pk)
    assert "has been undone since" in said(game.player.client.post(path, form, follow=True))
    assert play.purse(force) == (1000, 0, 0)


def test_a_force_founded_twice_is_one_force(game):
    path = f"{game.campaign.path}forces/new/"
    form = filled(game.player, path, name="Wolfmen", faction="mercenary", formation="lance")
    pages = {game.player.client.post(path, form).url for _ in range(2)}
    assert (pages, Force.objects.get().wp) == ({Force.objects.get().url("build")}, 1000)


def test_a_campaign_founded_twice_is_one_campaign(game):
    client = game.stranger.client
    form = {**hidden(client.get("/campaigns/new/")), "name": "Second", "year": "3025"}
    pages = {client.post("/campaigns/new/", form).url for _ in range(2)}
    assert pages == {Campaign.objects.get(name="Second").path}
    assert client.post("/campaigns/new/", {**form, "name": "Third"}).status_code == 400
    assert (Campaign.objects.count(), Entry.objects.filter(user=game.stranger.user).count()) == (2, 1)


def test_leaving_twice_is_no_error(game):
    member = game.player.member
    first, again = (remove_member(game.player.call(key="k"), member=member) for _ in range(2))
    assert again == first
