"""What only a real browser shows: pages that update, forms in use, the Back button, and life without scripts."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from campaigns.battles.drafts import draft_of
from campaigns.battles.models import Battle
from campaigns.core.models import Entry
from campaigns.roster.models import Unit
from campaigns.roster.purse import convert
from tests import play
from tests.scenes import stage_world
from tests.site.survey import by_route, rightful
from tests.site.table import DESK, OUT_OF_LINE


def test_a_form_in_use_is_kept_and_a_price_that_moved_is_asked_about(game, force, sit):
    player = sit(game.player, force.url("convert"))
    player.change(lambda: player.main.get_by_label("Amount").fill("100"))
    player.total("+50 SP")
    play.give(game, force, "Marauder MAD-5D")
    player.total("+200 SP")
    expect(player.main.get_by_label("Amount")).to_have_value("100")
    player.press("Convert")
    player.sees("The result is not the one that you were shown")
    assert play.purse(force) == (1000, 0, 0)
    player.press("Convert")
    assert play.purse(force) == (900, 200, 0)


def test_an_open_working_stays_open_and_focused_when_the_page_updates(game, force, sit):
    player = sit(game.player, force.path)
    player.main.get_by_text("SP for each WP").click()
    convert(game.gm.call(), force=force, amount=100, source="wp", target="sp")
    player.holds(wp=900, sp=50)
    expect(player.main.get_by_text("Technology rating F (0%)")).to_be_visible()
    expect(player.main.locator("summary", has_text="SP for each WP")).to_be_focused()


def test_a_phone_gets_its_own_time_a_term_on_a_tap_and_a_menu_that_gives_way(game, force, sit):
    player = sit(game.player, game.campaign.path, timezone_id="Pacific/Kiritimati", locale="en-GB")
    there = Entry.objects.latest("number").created_at + timedelta(hours=14)
    expect(player.main.locator("time").first).to_contain_text(f"{there:%H:%M}".removeprefix("0"))
    player.main.get_by_text("FP", exact=True).click()
    expect(player.page.locator(".hint")).to_contain_text("Force Points")
    more, rules = player.page.locator(".menu summary"), player.page.get_by_role("link", name="Rules", exact=True)
    for key in ("Escape", "Shift+Tab"):
        more.press("Enter")
        expect(rules).to_be_visible()
        player.page.keyboard.press(key)
        expect(rules).to_be_hidden()
    expect(player.page.locator(".hint")).to_have_count(0)


def test_a_double_tap_counts_once(game, force, sit):
    player = sit(game.player, force.url("buy_rolls"))
    sent = player.page.evaluate("""async () => {
        const form = document.querySelector("form[data-form]");
        const send = () => fetch(form.action, {method: "POST", body: new FormData(form)});
        return (await Promise.all([send(), send()])).map((reply) => reply.url);
    }""")
    assert [url.endswith(force.url("market")) for url in sent] == [True, True]
    assert (play.purse(force), Entry.objects.filter(kind="market.rolls").count()) == ((850, 0, 0), 1)


def test_partners_fill_in_one_report_at_once(game, shared_force, sit):
    battle = play.engage(game, shared_force)
    player, partner = (sit(person, battle.url("report")) for person in (game.player, game.partner))
    marauder, wolverine = (
        lambda seat, name=name: seat.main.get_by_role("group", name=name) for name in ("Marauder", "Wolverine")
    )
    expect(wolverine(player).get_by_label("Kills")).to_be_disabled()
    partner.tick("Crippled", wolverine(partner))
    player.tick("We do")
    player.tick("Minor", marauder(player))
    partner.change(lambda: wolverine(partner).get_by_label("Kills").fill("2"))
    player.sees("crippled, 2 kills")
    partner.sees("minor damage")
    player.press("File the report")
    rows = play.fresh(battle).report["rows"].values()
    assert sorted((row["damage"], row["kills"]) for row in rows) == [("crippled", 2), ("minor", 0)]


def test_enter_does_not_file_a_report(game, force, sit):
    battle = play.engage(game, force)
    player = sit(game.player, battle.url("report"))
    player.tick("We do")
    kills = player.main.get_by_label("Kills").first
    player.change(lambda: kills.fill("1"))
    kills.press("Enter")
    player.change(lambda: kills.fill("2"))
    assert play.fresh(battle).status == "fighting"


def test_a_draft_typed_offline_says_so_and_is_saved_when_the_network_returns(game, force, sit):
    battle = play.engage(game, force)
    player = sit(game.player, battle.url("report"))
    player.page.context.set_offline(True)
    player.main.get_by_label("Objective 2").check()
    player.total("No connection")
    player.page.context.set_offline(False)
    player.total("+300 WP")
    assert draft_of(battle) == {"met-1": "on"}


def test_a_design_is_suggested_while_typing_inside_a_form_with_a_bill(game, force, sit):
    player = sit(game.player, force.url("ask_unit"))
    player.tick("A specific design")
    expect(player.main.get_by_role("group", name="Kind")).to_be_hidden()
    player.change(lambda: player.main.get_by_label("Design", exact=True).fill("atlas as7-d"))
    expect(player.main.locator("datalist option").first).to_have_attribute("value", "Atlas AS7-D")
    player.total("7+ on 2d6, 58%")


def test_a_track_is_played_without_javascript(game, force, sit):
    play.track(game, "Raid", bonuses=[50])
    player = sit(game.player, force.url("force_tracks"), java_script_enabled=False)
    player.follow("Read and buy")
    player.main.get_by_label("Option 1").check()
    player.press("Buy for 300 WP")
    player.total("Ends at 750 to 1,250 WP")
    player.press("Buy for 300 WP")
    player.follow("Deploy", exact=True)
    player.press("Deploy")
    player.follow("Report the battle")
    player.main.get_by_label("We do").check()
    player.main.get_by_label("Objective 2").check()
    player.main.get_by_label("Heavy").first.check()
    player.press("Save draft")
    player.total("+350 WP")
    player.press("File the report")
    gm = sit(game.gm, Battle.objects.get().url("report"), java_script_enabled=False)
    gm.press("Confirm")
    player.page.goto(force.url("repairs"))
    player.press("Pay")
    assert play.purse(force) == (750, 0, 0)


@pytest.mark.parametrize(("half", "scheme"), [(0, "dark"), (1, "light")])
def test_every_kind_of_page_fits_a_phone_and_passes_axe(transactional_db, sit, half, scheme, everything):
    """A plain form is passed over if it has no element, class or kind of field that an earlier one did not."""
    world, parts_seen = stage_world(), set()
    seats = {who.user: sit(who, "/", viewport=DESK, color_scheme=scheme) for who in (world.cast.gm, world.cast.player)}
    for route, addresses in list(by_route(world).items())[half::2]:
        for address in addresses:
            person, seen = rightful(world, address)
            if seen.status == 200 and "<html" in seen.html:
                parts = set(re.findall(r'<\w+|\b(?:class|type|role)="[^"]*"', seen.html))
                if "data-form" not in seen.html or parts - parts_seen or everything:
                    parts_seen |= parts
                    seats[person.user].page.goto(address)
                    seats[person.user].look(route)
                break
    assert [error for seat in seats.values() for error in seat.errors] == []


def test_a_label_that_wraps_leaves_its_field_in_line(game, force, sit):
    gm = sit(game.gm, Unit.objects.filter(force=force).first().url("unit_correct"))
    gm.page.evaluate("document.fonts.ready")
    long, short = (
        gm.main.get_by_text(text, exact=True).bounding_box() for text in ("Tracks left in the shop", "Kills")
    )
    assert (long["height"] > short["height"], long["x"] < short["x"]) == (True, True)
    assert gm.page.evaluate(OUT_OF_LINE) == []
