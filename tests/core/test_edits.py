"""Two people with one form of stored values open."""

import pytest

from campaigns.core.insignia import COLORS
from campaigns.core.models import Campaign
from tests import play
from tests.core.clients import Bot, FormFields, buy_sp, hidden, said


def opened(person, path):
    return FormFields(person.client.get(path).text).values


def send(person, path, form, **typed):
    """Confirms the bill, if there is one."""
    form = form | typed
    bill = hidden(person.client.post(path, form | {"preview": "1"}, headers={"HX-Request": "true"})).get("shown", "")
    return person.client.post(path, form | {"shown": bill})


def test_changes_to_different_fields_both_stand(game, shared_force):
    path = shared_force.url("force_edit")
    first, second = opened(game.player, path), opened(game.partner, path)
    assert send(game.player, path, first, notes="Owes the\r\nDavions.").status_code == 302
    assert send(game.partner, path, second, name="Wolfwomen").status_code == 302
    force = play.fresh(shared_force)
    assert (force.name, force.notes.splitlines()) == ("Wolfwomen", ["Owes the", "Davions."])


def test_the_second_change_to_one_field_is_shown_the_first_and_keeps_what_was_typed(game, shared_force):
    path = shared_force.url("force_edit")
    first, second = opened(game.player, path), opened(game.partner, path)
    send(game.player, path, first, notes="Mine <b>first</b>.", color=COLORS[3])
    reply = send(game.partner, path, second, notes="Mine second.")
    assert reply.status_code == 409
    assert "It is now “Mine <b>first</b>.”" in said(reply)
    assert "<b>first" not in reply.text
    assert play.fresh(shared_force).notes == "Mine <b>first</b>."

    again = FormFields(reply.text).values
    assert again["notes"] == ["Mine second."]
    assert send(game.partner, path, again).status_code == 302
    force = play.fresh(shared_force)
    assert (force.notes, force.color) == ("Mine second.", COLORS[3])


def test_a_preview_that_draws_the_whole_page_shows_the_clash_too(game, shared_force):
    path = shared_force.url("force_edit")
    first, second = opened(game.player, path), opened(game.partner, path)
    send(game.player, path, first, notes="First.")
    assert "It is now “First.”" in said(game.partner.client.post(path, second | {"notes": "Second.", "preview": "1"}))


def test_a_double_tap_does_not_clash_with_itself(game, force, monkeypatch):
    """Both sendings have passed the look for a repeat, before either took the lock."""
    monkeypatch.setattr("campaigns.core.pages.repeated", lambda request: None)
    path = force.url("purse")
    form = opened(game.gm, path) | {"wp": "1,500", "reason": "A gift"}
    form["shown"] = hidden(game.gm.client.post(path, form | {"preview": "1"}))["shown"]
    assert [game.gm.client.post(path, form).status_code for _ in range(2)] == [302, 302]
    assert play.fresh(force).wp == 1500


def test_the_same_change_by_both_is_no_clash(game, shared_force):
    path = shared_force.url("force_edit")
    first, second = opened(game.player, path), opened(game.partner, path)
    send(game.player, path, first, name="Wolfwomen")
    assert send(game.partner, path, second, name="Wolfwomen", notes="Renamed.").status_code == 302


def test_setting_one_purse_keeps_what_a_player_did_to_another_meanwhile(game, force):
    path = force.url("purse")
    form = opened(game.gm, path)
    buy_sp(game.player, force)
    assert send(game.gm, path, form, cbills="5,000", reason="A gift").status_code == 302
    force = play.fresh(force)
    assert (force.wp, force.sp, force.cbills) == (900, 50, 5000)


def test_two_gms_tick_different_settings(game):
    other, path = game.admit("referee", "gm"), game.campaign.url("settings")
    first, second = opened(game.gm, path), opened(other, path)
    send(game.gm, path, first, typed_dice=[], rule_sets=["table"])
    send(other, path, second, auto_approve="on")
    campaign = Campaign.objects.get()
    assert (campaign.typed_dice, campaign.auto_approve, campaign.rule_sets) == (False, True, ["table"])


@pytest.mark.parametrize("drawn", ["", "[]", '{"name": 3}', "{"])
def test_a_form_that_does_not_say_what_it_showed_is_taken_as_sent(game, force, drawn):
    path = force.url("force_edit")
    assert send(game.player, path, opened(game.player, path), drawn=drawn, name="Wolfwomen").status_code == 302
    assert play.fresh(force).name == "Wolfwomen"


def test_a_gm_switches_tracks_off_and_the_menu_loses_them(game, force):
    home = game.campaign.path
    assert force.url("force_tracks") in game.player.client.get(home).text
    assert Bot(game.gm).post(f"campaigns/{game.campaign.pk}/settings/", {"tracks_on": False}).status_code == 200
    assert force.url("force_tracks") not in game.player.client.get(home).text
