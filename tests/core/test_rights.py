"""Who may see and do what. A stranger, and a row of another campaign, get 404."""

from uuid import uuid4

import pytest
from django.test import Client

from campaigns.core import approvals, force_actions, member_actions
from campaigns.core.campaign_actions import change_settings
from campaigns.core.command_pages import pages_of
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.feature import FEATURE
from campaigns.core.models import Invitation
from campaigns.core.undo import undo
from tests.core.clients import buy_sp, latest

EVERYONE = ("gm", "player", "rival", "spectator")
OPEN_TO = {
    **dict.fromkeys(("pulse", "stream", "people", "journal", "entry", "ledger", "approval"), EVERYONE),
    "notifications": EVERYONE,
    **dict.fromkeys(("discord_connect", "discord_disconnect", "discord_topics", "send_again", "grant_cp"), ("gm",)),
    **dict.fromkeys(("settings", "member_role", "invite", "invitation", "revoke", "purse", "seat"), ("gm",)),
    **dict.fromkeys(("member_remove", "force_edit", "withdraw", "undo"), ("gm", "player")),
    "decline": ("gm",),
    "force_new": ("gm", "player", "rival"),
}


def paths(campaign, game, approval):
    """Each page, under this campaign, about the rows of `game`."""
    rows = {
        "member_id": game.player.member,
        "invitation_id": Invitation.objects.filter(campaign=game.campaign).first(),
        "force_id": approval.force,
        "approval_id": approval,
        "entry_id": latest(game),
    }
    for route in (*FEATURE.pages, *pages_of(FEATURE.commands)):
        tail = str(route.pattern)
        for name, row in rows.items():
            tail = tail.replace(f"<uuid:{name}>", str(row.pk))
        yield route.name, campaign.path + tail, bool(route.pattern.converters)


@pytest.mark.parametrize("who", EVERYONE)
def test_each_page_opens_for_its_own_people(game, asked, who):
    client = getattr(game, who).client
    found = {name: client.get(path).status_code for name, path, _ in paths(game.campaign, game, asked)}
    assert found == {name: 200 if who in people else 403 for name, people in OPEN_TO.items()}


def test_a_stranger_finds_nothing_and_a_visitor_must_sign_in(game, asked):
    for _, path, _ in paths(game.campaign, game, asked):
        assert (game.stranger.client.get(path).status_code, game.stranger.client.post(path).status_code) == (404, 404)
        assert Client().get(path).url.startswith("/accounts/login/")


def test_an_error_page_leads_a_member_back_to_the_campaign_and_a_stranger_not(game):
    campaign = game.campaign
    for page in ("settings/", f"forces/{uuid4()}/"):
        assert f'href="{campaign.path}">Back to the campaign' in game.player.client.get(campaign.path + page).text
        refused = game.stranger.client.get(campaign.path + page).text
        assert "Go to your campaigns" in refused
        assert "Back to the campaign" not in refused


def test_a_gm_cannot_reach_the_rows_of_another_campaign_through_their_own(game, asked, elsewhere):
    client = elsewhere.gm.client
    about_rows = [path for _, path, about_a_row in paths(elsewhere.campaign, game, asked) if about_a_row]
    assert {send(path).status_code for path in about_rows for send in (client.get, client.post)} == {404}


@pytest.mark.parametrize("who", ["rival", "spectator"])
def test_no_post_by_the_wrong_person_makes_an_entry(game, asked, who):
    before, client = latest(game), getattr(game, who).client
    writing = {"approval"} | {name for name, people in OPEN_TO.items() if who not in people}
    found = {client.post(path).status_code for name, path, _ in paths(game.campaign, game, asked) if name in writing}
    assert (found, latest(game)) == ({403}, before)


@pytest.mark.parametrize("who", ["player", "rival", "spectator", "stranger"])
def test_the_actions_themselves_keep_out_all_but_a_gm(game, force, asked, who):
    call, partner = getattr(game, who).call(), game.partner.member
    for act, arguments in (
        (change_settings, {"year": 3025}),
        (member_actions.invite, {"role": "gm"}),
        (member_actions.revoke_invitation, {"invitation": Invitation.objects.first()}),
        (member_actions.change_role, {"member": partner, "role": "gm"}),
        (member_actions.remove_member, {"member": partner}),
        (force_actions.seat_player, {"force": force, "member": partner}),
        (force_actions.set_purse, {"force": force, "wp": 9, "sp": 0, "cbills": 0, "debt": 0, "reason": "Mine"}),
        (force_actions.edit_force, {"force": force, "name": "X", "formation": "star", "notes": "", "reason": "Mine"}),
        (approvals.approve, {"approval": asked}),
        (approvals.decline, {"approval": asked}),
    ):
        with pytest.raises(Forbidden):
            act(call, **arguments)


def test_only_its_players_and_a_gm_spend_for_a_force(game, shared_force):
    assert [buy_sp(who, shared_force).actor for who in (game.gm, game.player, game.partner)] == [
        "gm",
        "player",
        "partner",
    ]
    member_actions.change_role(game.gm.call(), member=game.partner.member, role="spectator")
    member_actions.remove_member(game.gm.call(), member=game.player.member)
    for who in (game.rival, game.spectator, game.stranger, game.partner, game.player):
        with pytest.raises(Forbidden):
            buy_sp(who, shared_force)


def test_an_action_refuses_the_rows_of_another_campaign(game, force, elsewhere):
    for act, arguments in (
        (force_actions.seat_player, {"force": force, "member": elsewhere.player.member}),
        (force_actions.seat_player, {"force": elsewhere.force, "member": game.rival.member}),
        (member_actions.invite, {"role": "player", "force": elsewhere.force}),
        (member_actions.remove_member, {"member": elsewhere.player.member}),
        (undo, {"entry_id": latest(elsewhere).pk}),
    ):
        for way in (act, act.preview):
            with pytest.raises(Conflict, match="not in this campaign"):
                way(game.gm.call(), **arguments)


@pytest.mark.parametrize(("wanted", "followed"), [("/accounts/", True), ("//example.org/", False), ("/\\x", False)])
def test_a_form_returns_only_to_this_site(game, wanted, followed):
    reply = game.gm.client.post(f"{game.campaign.path}settings/", {"name": "New", "year": "3025", "next": wanted})
    assert reply.url == (wanted if followed else game.campaign.path)
