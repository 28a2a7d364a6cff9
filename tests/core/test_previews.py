"""A preview quotes with the code that charges, and a form is held to the price that it showed."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.battles.report import UnitReport
from campaigns.core.action import action
from campaigns.core.approvals import approve
from campaigns.core.campaign_actions import change_settings
from campaigns.core.errors import Forbidden, NothingAsked, PriceChanged
from campaigns.core.models import Category, Roll
from campaigns.core.undo import undo
from campaigns.roster.purse import convert
from tests import play
from tests.core.clients import buy_sp, filled, hidden, latest, said


@action("test.gamble")
def gamble(op, *, force):
    op.post(force, "wp", -10, Category.MARKET, "Stake")
    op.record(f"Rolled {op.roll('for luck')}")


def writes(queries):
    return [query["sql"] for query in queries if not query["sql"].startswith("SELECT") or " FOR " in query["sql"]]


def test_a_preview_writes_nothing_and_quotes_what_is_then_charged(game, force):
    call = game.player.call()
    with CaptureQueriesContext(connection) as queries:
        outcome = convert.preview(call, force=force, amount=100, source="wp", target="sp")
    assert (writes(queries), force.wp) == ([], 1000)
    assert [(shift.currency, shift.before, shift.after) for shift in outcome.shifts] == [
        ("WP", 1000, 900),
        ("SP", 0, 50),
    ]
    assert buy_sp(game.player, force, shown=outcome.price).summary == outcome.summary


def test_previewing_an_undo_or_new_settings_changes_nothing(game, force):
    entry, call = buy_sp(game.player, force), game.gm.call()
    with CaptureQueriesContext(connection) as queries:
        undo.preview(call, entry_id=entry.pk)
        change_settings.preview(call, year=3025)
    assert (writes(queries), call.campaign.year) == ([], 3067)


def test_a_preview_never_rolls(game, asked):
    call = game.gm.call(6, 5)
    outcome = approve.preview(call, approval=asked)
    assert (outcome.awaits_dice, outcome.rolls, call.dice.faces) == (True, [], [6, 5])


def test_a_preview_checks_rights(game, force):
    with pytest.raises(Forbidden):
        convert.preview(game.rival.call(), force=force, amount=100, source="wp", target="sp")


def test_a_changed_price_stops_before_the_dice(game, force):
    call = game.player.call(6, 5, shown="another price")
    with pytest.raises(PriceChanged) as changed:
        gamble(call, force=force)
    assert (call.dice.faces, Roll.objects.count(), play.purse(force)) == ([6, 5], 0, (1000, 0, 0))
    assert changed.value.outcome.awaits_dice
    assert gamble(game.player.call(6, 5, shown=changed.value.outcome.price), force=force).summary == "Rolled 11"


def test_a_changed_rate_asks_again(game, force):
    path = force.url("convert")
    form = filled(game.player, path, way="wp-sp", amount="100")
    play.give(game, force, "Locust LCT-1V")
    asked = game.player.client.post(path, form)
    assert (asked.status_code, play.purse(force)) == (200, (1000, 0, 0))
    assert "not the one that you were shown" in said(asked)
    assert game.player.client.post(path, {**form, **hidden(asked)}).status_code == 302
    assert play.purse(force) == (900, 100, 0)


def test_a_form_that_has_shown_no_bill_shows_it_first(game, force):
    reply = game.player.client.post(force.url("convert"), {"way": "wp-sp", "amount": "100", "key": "k"})
    assert "Nothing has happened yet" in said(reply)
    assert play.purse(force) == (1000, 0, 0)


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
def test_a_previewed_form_makes_no_entry(game, force, headers):
    before = latest(game)
    form = {"way": "wp-sp", "amount": "100", "key": "k", "preview": "1"}
    reply = game.player.client.post(force.url("convert"), form, headers=headers)
    assert (reply.status_code, "<html" in reply.text, latest(game)) == (200, not headers, before)
    assert hidden(reply)["shown"]


def test_a_form_that_is_only_opened_has_no_warning_that_nothing_has_changed(game, force):
    for address in (f"{game.campaign.path}settings/", force.url("force_edit")):
        assert "Nothing has changed" not in game.gm.client.get(address).text
    with pytest.raises(NothingAsked, match="Nothing has changed"):
        change_settings(game.gm.call(), year=game.campaign.year)


def test_a_refusal_shows_beside_the_button_too(game, force):
    play.fight(game, force, {force.units.first(): UnitReport(damage="heavy")})
    play.fund(game, force, wp=0, sp=0)
    page = game.player.client.get(force.url("repairs")).text
    assert "That costs" in page.partition('id="total"')[2]
