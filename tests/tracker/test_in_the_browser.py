"""Two players track one battle on their phones, in Chromium."""

import json
import time

import pytest
from playwright.sync_api import expect

from campaigns.tracker.models import Tap
from tests import play

pytestmark = pytest.mark.django_db(transaction=True)


def tab(seat, name):
    seat.follow(name, seat.page.get_by_role("navigation", name="Tracker"))


def card(seat, name):
    return seat.main.get_by_role("group", name=name)


def key(seat, name, within=None):
    return (card(seat, within) if within else seat.main).get_by_role("button", name=name).first


def settled(seat):
    expect(seat.page.locator("#dock-latest")).not_to_contain_text("Unsent")


def test_one_goes_offline_and_comes_back_and_the_report_is_right(game, contract, sit):
    erik = sit(game.player, contract.url("tracker"), color_scheme="dark")
    bob = sit(game.rival, contract.url("tracker"), color_scheme="light")
    key(erik, "Hit markers").click()
    key(erik, "Roll initiative").press("Enter")
    expect(bob.page.locator("#strip")).to_contain_text("Initiative,")
    # The key is gone, and the keyboard keeps its place.
    expect(erik.page.locator("#turn")).to_be_focused()

    # The server takes this tap, and its answer is lost.
    bob.page.route("**/table/", lambda route: (route.fetch(), route.abort()))
    key(bob, "Body", "Griffin").click()
    bob.sees("No connection. 1 unsent tap is kept")
    bob.page.context.set_offline(True)
    bob.page.unroute_all(behavior="wait")
    for name in ("Combat", "Wounds", "Wounds", "Kills", "Movement"):
        key(bob, name, "Griffin").click()
    bob.page.get_by_role("button", name="Take back", exact=True).click()
    expect(key(bob, "Wounds", "Griffin")).to_have_attribute("data-unsent", "+2")
    expect(key(bob, "Movement", "Griffin")).not_to_have_attribute("data-unsent", "+1")
    bob.look("tracker-offline")

    for name in ("Body", "Body", "Body"):
        key(erik, name, "Hunchback").click()
    expect(card(erik, "Hunchback")).to_contain_text("Out of the battle")
    key(erik, "Body", "Marauder").click()
    key(erik, "Wounds", "Marauder").click()
    expect(key(erik, "Wounds", "Marauder")).to_contain_text("1 of 6")
    key(erik, "Take back this unit's last tap", "Marauder").click()
    card(erik, "Marauder").get_by_text("More", exact=True).click()
    tab(erik, "Theirs")
    key(erik, "Body", "Griffin").click()
    expect(key(erik, "Body", "Griffin")).to_contain_text("2 of 3")
    tab(erik, "Rules")
    erik.main.locator("#rules").get_by_text("Artillery", exact=True).first.click()
    card(erik, "Artillery").last.get_by_label("Target hex").fill("0809")
    erik.sees("A chance of 8%")
    key(erik, "End turn").click()
    expect(erik.page.locator("#strip")).to_contain_text("2 of 14")
    expect(card(erik, "Artillery").last.get_by_label("Target hex")).to_have_value("0809")
    tab(erik, "Battle")
    key(erik, "Mark met").click()
    erik.main.get_by_role("region", name="End the battle").get_by_role("button", name="Wolves").click()
    erik.sees("The report is filled in.")
    erik.look("tracker-ended")

    # The taps outlast the page, and arrive after the end.
    context = bob.page.context
    bob.page.close()
    context.set_offline(False)
    bob.page = context.new_page()
    bob.page.goto(contract.url("tracker"))
    settled(bob)
    expect(card(bob, "Griffin")).to_contain_text("Heavy")
    tab(erik, "Theirs")
    expect(key(erik, "Wounds", "Griffin")).to_contain_text("2 of 6")
    assert Tap.objects.filter(member=game.rival.member).count() == 7

    erik.follow("Check it, and file it")
    erik.press("File the report")
    bob.sees("The report is filed.")
    bob.page.goto(contract.url("agree"))
    bob.press("Confirm")
    battle = play.fresh(contract)
    assert (battle.status, battle.report["holder"], battle.report["met"]) == ("settled", "us", [0])
    assert {each.unit.chassis: each.result for each in battle.deployments.all()} == {
        "Marauder": "Minor damage, 2 XP",
        "Hunchback": "Destroyed, 3 XP",
        "Griffin": "Heavy damage, 2 wounds, 1 kill, 1.5 XP",
    }
    assert erik.errors == bob.errors == []


def test_taps_made_offline_across_turns_mean_what_the_player_meant(game, battle, erik, partner, marauder, sit):
    erik.tap("method", method="sheets")
    erik.tap("damage", card=marauder, level="heavy")
    seat = sit(game.player, erik.path)
    seat.page.context.set_offline(True)

    def shut_down(name, timer):
        card(seat, name).get_by_text("More", exact=True).click()
        card(seat, name).get_by_label("Timer for a status marker").select_option(timer)
        key(seat, "Shutdown", name).click()

    for name, levels in (("Marauder", ["Crippled", "Heavy"]), ("Griffin", ["Heavy", "Crippled", "Heavy"])):
        for level in levels:
            key(seat, level, name).click()
        expect(card(seat, name).get_by_role("button", pressed=True)).to_have_text("Heavy")
    shut_down("Marauder", "1")
    key(seat, "End turn").click()
    expect(seat.page.locator("#strip output")).to_have_text("2")
    shut_down("Griffin", "2")
    tab(seat, "Battle")
    for holder in ("The enemy", "Wolfmen", "The enemy"):
        seat.main.get_by_role("region", name="End the battle").get_by_role("button", name=holder).click()
    partner.end_turn()
    partner.end_turn()

    seat.page.context.set_offline(False)
    settled(seat)
    assert (erik.table.state.turn, erik.table.state.holder) == (3, "enemy")
    assert erik.draft(marauder) == {"damage": "heavy"}
    assert erik.draft(erik.card("Griffin").key) == {"damage": "heavy", "fate": "lost"}
    assert erik.card("Griffin").timers[0].turns == 1


def test_stored_taps_quick_dice_and_an_artillery_form_that_forgets(game, battle, erik, partner, marauder, sit):
    seat = sit(game.player, erik.path)
    # As the first release kept a tap.
    stored = {"key": "a" * 32, "sent": f"do=status&card={marauder}&status=shutdown&timer=1", "says": "", "button": ""}
    name = f"taps {game.player.member.pk} {battle.fight_id} {stored['key']}"
    kept = json.dumps(stored | {"at": int(time.time() - 60) * 1000})
    seat.page.evaluate("item => localStorage.setItem(...item)", [name, kept])
    partner.end_turn()
    seat.page.reload()
    key(seat, "Roll", "Griffin").dblclick()
    settled(seat)
    assert [(tap.verb, tap.turn) for tap in Tap.objects.all()[1:]] == [("status", 1), *[("damage_die", 2)] * 2]

    tab(seat, "Rules")
    seat.main.locator("#rules").get_by_text("Artillery", exact=True).click()
    form = card(seat, "Artillery")
    form.get_by_label("Target hex").fill("9999")
    key(seat, "Fire", "Artillery").click()
    trouble = seat.page.locator("#trouble")
    expect(trouble).to_contain_text("No map has a hex 9999")
    expect(trouble.get_by_role("button")).to_have_text(["Dismiss"])
    form.get_by_label("Target hex").fill("0507")
    form.get_by_label("The piece has moved").check()
    key(seat, "Fire", "Artillery").click()
    seat.sees("Artillery at 0507")
    expect(form.get_by_label("The piece has moved")).not_to_be_checked()
    expect(trouble).to_be_empty()


def test_the_units_get_four_fifths_of_a_small_screen_and_stay_readable_with_large_text(
    game, battle, erik, marauder, sit
):
    erik.tap("method", method="sheets")
    erik.tap("damage", card=marauder, level="crippled")
    seat = sit(game.player, erik.path)
    seat.page.set_viewport_size({"width": 320, "height": 640})
    seat.page.reload()
    strip, dock = (seat.page.locator(bar).bounding_box() for bar in ("#strip", ".dock"))
    assert dock["y"] - (strip["y"] + strip["height"]) >= 640 * 4 / 5
    for size in ("100%", "200%"):
        seat.page.evaluate("size => (document.documentElement.style.fontSize = size)", size)
        destroyed = key(seat, "Destroyed", "Marauder")
        assert destroyed.locator("span").bounding_box()["width"] <= destroyed.bounding_box()["width"] - 2
        assert card(seat, "Marauder").locator(".crew").bounding_box()["width"] > 70
