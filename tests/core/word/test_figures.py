"""A GM sets a price, proceeds or a target, and overrules the rules, with a reason."""

import pytest

from campaigns.battles.actions import confirm_report
from campaigns.battles.report import Report, UnitReport
from campaigns.catalogue.models import Design
from campaigns.core.approvals import approve
from campaigns.core.errors import Overridable
from campaigns.core.force_actions import grant_cp
from campaigns.core.member_actions import change_role
from campaigns.core.models import Entry, Seat
from campaigns.core.undo import undo
from campaigns.market.models import Search
from campaigns.market.sales import sell_units
from campaigns.market.searches import ask_for_unit, buy_rolls
from campaigns.roster.corrections import award_xp
from campaigns.roster.refits import refit_unit
from campaigns.roster.repairs import do_work
from campaigns.roster.wishes import Wish
from campaigns.tracks.buying import buy_track
from rules.refusal import Refusal
from tests import play
from tests.site.reading import PageReader


def word(game, *faces, **figures):
    return game.gm.call(*faces, figures=figures, overruling="A favor")


def test_a_price_is_replaced_and_the_journal_shows_both(game, force):
    entry = buy_rolls(word(game, price=10), force=force)
    assert play.purse(force) == (980, 0, 0)
    assert (entry.reason, entry.notes[0]) == ("A favor", "The GM sets the price at 10, not 75.")
    assert [(step.label, step.amount) for step in entry.worked[0].steps] == [
        ("Agents' fees", 75),
        ("The GM's word", -65),
    ]


def test_a_players_figure_counts_for_nothing(game, force):
    buy_rolls(game.player.call(figures={"price": 0}, overruling="Please"), force=force)
    assert play.purse(force) == (850, 0, 0)


@pytest.mark.parametrize(
    ("price", "reason", "said"),
    [(5, "", "Say why"), ("-1", "Because", "from 0 to"), ("ten", "Because", "whole number")],
)
def test_a_figure_needs_a_reason_and_a_number(game, force, price, reason, said):
    with pytest.raises(Refusal, match=said):
        buy_rolls(game.gm.call(figures={"price": price}, overruling=reason), force=force)


def test_tracks_earnings_repairs_and_sales_all_take_it(game, force):
    marauder = play.unit(force, "Marauder")
    buy_track(word(game, price=40), force=force, track=play.track(game, cost=5000))
    assert play.purse(force) == (960, 0, 0)
    battle = force.battles.get()
    play.deploy(game.gm.call(), battle=battle, units=[marauder])
    report = Report("us", (0,), {str(marauder.pk): UnitReport(damage="crippled")})
    confirm_report(word(game, proceeds=7), battle=battle, report=report)
    assert play.purse(force) == (967, 0, 0)
    do_work(word(game, price=1), force=force, orders={f"repair-{marauder.pk}": None})
    assert play.purse(force) == (965, 0, 0)
    sell_units(word(game, proceeds=3), force=force, units=[marauder])
    assert play.purse(force) == (965, 3, 0)


def test_a_gm_sets_the_price_of_a_request_as_they_grant_it_or_make_it(game, force):
    change_role(game.gm.call(), member=game.partner.member, role="gm")
    refit = {"refit": "ab", "design": play.design(game, "Marauder MAD-5D")}
    refit_unit(game.player.call(), unit=play.unit(force, "Marauder"), **refit)
    entry = approve(word(game, price=5), approval=play.waiting(force))
    assert play.purse(force) == (990, 0, 0)
    undo(game.gm.call(), entry_id=entry.pk)
    refit_unit(word(game, price=1), unit=play.unit(force, "Marauder"), **refit)
    assert play.purse(force) == (998, 0, 0)


def test_a_gm_sets_a_target(game, force):
    ask_for_unit(word(game, 1, 1, target=2), force=force, wish=Wish("mech", "assault", "a"))
    assert (Search.objects.get().target.value, Search.objects.get().status) == (2, "offered")


def test_a_gm_lets_a_debtor_spend_and_a_player_cannot(game, force):
    play.fund(game, force, sp=100, debt=900)
    with pytest.raises(Refusal, match="owes 900") as refused:
        buy_rolls(game.player.call(overruling="Please"), force=force)
    assert not isinstance(refused.value, Overridable)
    entry = buy_rolls(word(game), force=force)
    assert play.purse(force) == (0, 25, 900)
    assert sum("overrules" in note for note in entry.notes) == 1


def test_acting_for_an_absent_player_is_journaled_with_its_reason(game, force):
    assert buy_rolls(game.player.call(), force=force).reason == ""
    assert buy_rolls(game.gm.call(standing_in="on vacation"), force=force).reason == "Acting for Wolfmen: on vacation"
    with pytest.raises(Refusal, match="Say why you act for the players of Wolfmen"):
        buy_rolls(game.gm.call(standing_in=""), force=force)


def test_the_form_offers_a_gm_the_price_even_when_the_force_cannot_pay(game, force):
    play.fund(game, force, wp=2)
    address = force.url("buy_rolls")
    assert "word-price" not in game.player.client.get(address).text
    values = PageReader(game.gm.client.get(address).text).values | {"word-price": "1", "word-reason": "Pity"}
    asked_again = game.gm.client.post(address, values)
    assert game.gm.client.post(address, PageReader(asked_again.text).values).status_code == 302
    assert (play.purse(force), Entry.objects.first().reason) == ((0, 0, 0), "Pity")


def test_xp_and_cp_are_given_and_taken(game, force):
    crew = play.unit(force, "Marauder").crew
    for xp, held in ((5, 5), (-2, 3), (-9, 0)):
        award_xp(game.gm.call(), force=force, people=[crew], xp=xp, reason="Valor")
        assert play.fresh(crew).xp == held
    grant_cp(game.gm.call(), force=force, member=game.player.member, cp=12, reason="A second lance")
    assert Seat.objects.get().cp_left == 12


def test_undo_previews_what_will_change_and_a_gm_must_say_why_a_report_reopens(game, force):
    marauder = play.unit(force, "Marauder")
    entry = play.fight(game, force, {marauder: UnitReport(damage="heavy", wounds=2)}, met=[0])
    effects = undo.preview(game.gm.call(), entry_id=entry.pk).effects
    assert "Unit Marauder MAD-3R: damage heavy → none." in effects
    assert f"Crew {marauder.crew}: XP 2 → 0; wounds 2 → 0." in effects
    page = game.gm.client.get(f"{entry.path}undo/").text
    assert "damage heavy → none" in page
    assert "Reason is missing" in game.gm.client.post(f"{entry.path}undo/", PageReader(page).values).text


def test_a_gm_lets_in_a_design_that_is_later_than_the_campaign(game, force):
    Design.objects.filter(name="Atlas AS7-K").update(year=game.campaign.year + 1)
    address = force.url("add_unit")
    sent = PageReader(game.gm.client.get(address).text).values | {"design": "Atlas AS7-K", "reason": "A prototype"}
    refused = game.gm.client.post(address, sent)
    assert (refused.status_code, "dates from" in refused.text, 'name="overruling"' in refused.text) == (400, True, True)
    preview = game.gm.client.post(address, sent | {"overruling": "A prototype", "preview": "1"})
    game.gm.client.post(address, sent | PageReader(preview.text).values | {"overruling": "A prototype"})
    with pytest.raises(Refusal, match="dates from") as refusal:
        ask_for_unit(game.player.call(), force=force, wish=Wish("mech", design=Design.objects.get(name="Atlas AS7-K")))
    assert not isinstance(refusal.value, Overridable)
    assert play.unit(force, "Atlas").name == "Atlas AS7-K"
