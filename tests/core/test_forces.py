"""Founding a force, its name and its purse; and a campaign's settings."""

import pytest
from django.utils.html import escape

from campaigns.core.campaign_actions import change_settings
from campaigns.core.force_actions import edit_force, found_force, seat_player
from campaigns.core.models import Force, Seat
from rules.refusal import Refusal
from tests import play
from tests.core.clients import Bot, latest, said, submit


def found(person, name="Wolfmen"):
    entry = found_force(person.call(), name=name, faction="mercenary", formation="lance")
    return Force.objects.get(pk=entry.answer["id"])


def test_a_force_has_one_warchest_and_cp_for_each_player(game):
    force = found(game.player)
    seat_player(game.gm.call(), force=force, member=game.partner.member)
    assert (play.purse(force), [seat.cp_left for seat in Seat.objects.all()]) == ((1000, 0, 0), [73, 73])
    for who, message in ((game.partner, "already plays"), (game.spectator, "not a player")):
        with pytest.raises(Refusal, match=message):
            seat_player(game.gm.call(), force=force, member=who.member)


def test_two_forces_cannot_share_a_name(game):
    found(game.player, "Söhne")
    with pytest.raises(Refusal, match="already has a force called"):
        found(game.rival, "SÖHNE")
    with pytest.raises(Refusal, match="already has a force called"):
        edit_force(game.rival.call(), force=found(game.rival), name="söhne", formation="lance", notes="")


def test_an_edit_that_changes_nothing_makes_no_entry(game, force):
    with pytest.raises(Refusal, match="Nothing has changed"):
        edit_force(game.player.call(), force=force, name=force.name, formation="lance", notes="")
    with pytest.raises(Refusal, match="Nothing has changed"):
        change_settings(game.gm.call(), year=3067, bonus_needs_objective=False)


def test_an_accepted_forces_formation_changes_on_the_gms_word(game, force):
    path = force.url("force_edit")
    submit(game.player, path, name="Renamed", formation="star")
    assert "Give a reason" in said(submit(game.gm, path, name="Renamed", formation="star"))
    assert (play.fresh(force).name, play.fresh(force).formation) == ("Renamed", "lance")
    submit(game.gm, path, name="Renamed", formation="star", reason="Gone Clan")
    assert (play.fresh(force).formation, latest(game).reason) == ("star", "Gone Clan")


def test_a_purse_cannot_hold_both_wp_and_debt(game, force):
    with pytest.raises(Refusal, match="cannot hold both"):
        play.fund(game, force, wp=1, debt=1)


def test_a_house_rule_is_switched_on_and_off(game):
    for values, rule in (({"bonus_needs_objective": "on"}, True), ({}, False)):
        submit(game.gm, f"{game.campaign.path}settings/", name="Test campaign", year="3067", **values)
        assert bool(play.fresh(game.campaign).rules["switch.bonus_needs_objective"]) is rule


@pytest.mark.parametrize("name", ["=1+1", "<b>Ō'Brien & Söhne</b>", "@everyone", "{{ 7 }} %s %(x)s"])
def test_a_name_stays_text(game, name):
    home = game.campaign.path
    founding = submit(game.gm, f"{home}forces/new/", name=name, faction="mercenary", formation="lance")
    force, entry = Force.objects.get(), latest(game)
    twice = submit(game.gm, f"{home}forces/new/", name=name, faction="mercenary", formation="lance")
    paths = [founding.url, home, entry.path, f"{entry.path}undo/", force.url("force_edit")]
    paths += [home + page for page in ("journal/", "ledger/", "people/", "invitations/new/")]
    for reply in (twice, game.player.client.get(force.url("force_edit")), *map(game.gm.client.get, paths)):
        # Widgets spell an apostrophe in decimal.
        assert escape(name) in reply.text.replace("&#39;", "&#x27;")
        assert "<b>Ō" not in reply.text
    assert Bot(game.gm).get(f"campaigns/{game.campaign.pk}/forces/").json()["results"][0]["name"] == name


@pytest.mark.parametrize("name", ["", " \t", "a\0b", "x" * 81])
def test_a_bad_name_is_refused_beside_its_field(game, name):
    reply = submit(game.player, f"{game.campaign.path}forces/new/", name=name, faction="mercenary", formation="lance")
    assert (reply.status_code, list(reply.context["form"].errors), Force.objects.count()) == (400, ["name"], 0)
