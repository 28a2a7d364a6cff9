"""A tracker loads with no connection, and signing out leaves nothing of it."""

import pytest
from playwright.sync_api import expect

from tests.tracker.test_in_the_browser import key, settled

pytestmark = pytest.mark.django_db(transaction=True)

KEPT = """async () => [
    ...Object.keys(localStorage), ...await caches.keys(), ...await navigator.serviceWorker.getRegistrations(),
].length"""


def test_a_tracker_loads_offline_as_it_last_stood_and_signing_out_clears_it(game, erik, partner, marauder, sit):
    seat = sit(game.player, erik.path)
    page, context = seat.page, seat.page.context
    partner.hit(marauder, "combat")
    partner.end_turn()
    expect(page.locator(f"#page[data-kept='{partner.recorded.counter}']")).to_be_visible()

    context.set_offline(True)
    context.route("**/*", lambda route: route.abort())
    page.goto("/")
    assert page.url.endswith(erik.path)
    expect(page.locator("#strip output")).to_have_text("2")
    expect(key(seat, "Combat", "Marauder")).to_contain_text("1 of 3")
    key(seat, "Body", "Marauder").click()
    seat.sees("No connection. 1 unsent tap is kept")
    context.unroute_all()
    context.set_offline(False)
    settled(seat)
    assert erik.card("Marauder").count("body") == 1

    page.route("**/table/", lambda route: route.abort())
    key(seat, "Movement", "Marauder").click()
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    page.goto("/accounts/")
    assert page.evaluate(KEPT) == 3
    seat.press("Sign out")
    assert asked[-1] == "A tap has not reached the tracker yet. Sign out, and lose it?"
    assert (page.evaluate(KEPT), seat.errors) == (0, [])
