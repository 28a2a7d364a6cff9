"""A GM and two players go from the invitation through debt and back, in Chromium, on the starter designs."""

import re

import pytest
from playwright.sync_api import expect

from campaigns.core.audit import faults_in
from campaigns.core.models import Campaign, Force
from rules.dice import RandomDice
from tests.site.table import DESK, Seat


@pytest.fixture(autouse=True)
def _server_rolls_eights(monkeypatch):
    monkeypatch.setattr(RandomDice, "roll", lambda self, count, sides: (4,) * count)


def found_and_invite(gm, address):
    gm.page.goto(address)
    gm.look("01-welcome")
    gm.sign_up()
    gm.follow("New campaign")
    gm.main.get_by_label("Name", exact=True).fill("Tuesday Night War")
    gm.main.get_by_label("Year", exact=True).fill("3025")
    gm.press("Start the campaign")
    gm.look("02-new-campaign")
    gm.follow("Invite people")
    gm.press("Make the link")
    expect(gm.main.locator(".qr svg")).to_be_visible()
    gm.look("03-invitation")
    return gm.main.get_by_label("Invitation link").input_value()


def join(player, link, force):
    player.page.goto(link)
    player.sign_up()
    player.press(f"Join as {player.name}")
    player.follow("Found a force")
    player.main.get_by_label("Name", exact=True).fill(force)
    player.press("Found the force")


def finish_building(player, gm):
    player.follow("Roll all the designs")
    player.press("Roll")
    player.follow("Finish building")
    player.press("Finish")
    # The GM's home page has been open all along.
    gm.sees("asks to enter the campaign")
    gm.press("Approve")
    player.sees("Choose the next track")


def build_unit_by_unit(player):
    for weight, gunnery, piloting, total in (("Assault", "3", "4", "32 CP, leaving 41"), ("Light", "4", "5", "12 CP")):
        player.follow("Add a unit")
        player.tick(weight)
        player.change(lambda: player.main.get_by_label("Gunnery").select_option(gunnery))  # noqa: B023
        player.change(lambda: player.main.get_by_label("Piloting").select_option(piloting))  # noqa: B023
        player.total(total)
        player.look("04-add-unit")
        player.press("Add the unit")
    player.follow("Roll design")
    player.tick("B", exact=True)
    player.total("8+ on 2d6, 42%")
    player.look("05-attempt")
    player.press("Roll")
    player.sees("(8 against 8+) and got")
    player.look("06-build")


def borrow(player):
    player.follow("Convert WP, SP and C-bills")
    player.change(lambda: player.main.get_by_label("Amount").fill("900"))
    player.total("+450 SP")
    player.press("Convert")
    market(player)
    for _ in range(2):
        player.follow("Hire a crew")
        player.change(lambda: player.main.get_by_label("Bonus to the skill roll").select_option("3"))
        player.press("Hire and roll")
        market(player)
    player.holds(wp=100, sp=50)
    player.menu("Missions")
    player.look("07-tracks")
    player.follow("Read and take on debt A Hot Pad")
    player.tick(re.compile("−100 WP"))
    player.total("Ends at −200 to 1,300 WP")
    player.look("08-buy-on-debt")
    player.press("Take it on debt")
    player.sees("on debt, owing 100 of 300 WP")


def deploy(player, total):
    player.follow("Deploy", exact=True)
    player.total(total)
    player.look("09-deploy")
    player.press("Deploy")
    player.look("10-battle")
    player.follow("Report the battle")


def unit_row(player, place):
    return player.main.locator(".report-rows > fieldset").nth(place)


def market(player):
    player.menu("My force")
    player.tab("Market")


def confirm(gm):
    gm.menu("Home")
    gm.follow("Review")
    gm.press("Confirm")


def lose(player, gm):
    deploy(player, "39 of 39 FP, against 29")
    player.tick("The enemy")
    player.tick("Heavy", unit_row(player, 0))
    player.change(lambda: unit_row(player, 0).get_by_label("Wounds").select_option("2"))
    player.tick("Destroyed", unit_row(player, 3))
    player.page.reload()
    expect(unit_row(player, 0).get_by_label("Heavy")).to_be_checked()
    player.total("−100 WP, owing 200")
    player.sees("lost to the enemy")
    player.look("11-report")
    player.press("File the report")
    confirm(gm)
    gm.look("12-result")


def sell_and_refit(player):
    player.menu("Home")
    player.sees("owes 200 WP")
    player.follow("Sell")
    player.change(player.main.get_by_role("button", name="Tick it").click)
    player.total("This clears the debt")
    player.look("13-forced-sale")
    player.press("Sell")
    # What is left of the proceeds goes on repairs and a recruit, and the force is broke again.
    player.menu("My force")
    player.tab("Repairs")
    player.press("Pay")
    market(player)
    player.follow("Hire a crew")
    player.change(lambda: player.main.get_by_label("Bonus to the skill roll").select_option("3"))
    player.press("Hire and roll")
    player.menu("Missions")
    player.sees("its last track was on debt too")
    player.look("14-refit-or-disband")
    player.follow("Refit and play")
    player.sees("applies, and pays nothing")
    player.press("Refit and take it")


def win(player, gm):
    deploy(player, "FP, against")
    for objective in player.main.get_by_role("group", name="Objectives met").get_by_role("checkbox").all():
        player.change(objective.check)
    player.tick("We do")
    player.tick("Minor", unit_row(player, 0))
    player.change(lambda: unit_row(player, 0).get_by_label("Kills").fill("4"))
    player.change(lambda: unit_row(player, 0).get_by_label("Intro ammo").fill("1"))
    player.press("File the report")
    confirm(gm)
    gm.menu("Home")


def buy_a_vehicle(player, gm):
    market(player)
    player.follow("Look for a unit")
    player.tick("Vehicle")
    player.tick("Light")
    player.total("2+ on 2d6, 100%")
    player.look("15-look-for-a-unit")
    player.press("Ask for the roll")
    gm.sees("asks to roll for")
    gm.look("16-gm-queue")
    gm.press("Approve")
    player.sees("On offer")
    player.look("17-offer")
    player.follow("Buy for")
    player.press("Buy")
    player.sees("It has none, and cannot deploy.")
    player.look("18-unit")


def repair_and_train(player):
    player.menu("My force")
    player.follow("Repairs", exact=True)
    player.look("19-repairs")
    player.press("Pay")
    expect(player.main.locator(".unit .state", has_text="Undamaged")).to_have_count(3)
    player.look("20-roster")
    player.main.locator(".unit .crew a").first.click()
    player.follow("Train")
    player.tick("Piloting 5 → 4")
    player.look("21-train")
    player.press("Train")
    player.sees("gained skills of 4/4")


def test_from_the_invitation_through_debt_and_back(live_server, new_context):
    gm = Seat(new_context, "gwen", viewport=DESK, color_scheme="light")
    erik, bob = (Seat(new_context, name, color_scheme="dark") for name in ("erik", "bob"))
    link = found_and_invite(gm, live_server.url)
    gm.menu("Home")

    join(erik, link, "Wolfmen")
    erik.press("Plan the standard lance")
    finish_building(erik, gm)
    erik.holds(wp=1000, sp=0)
    join(bob, link, "Bonecrushers")
    build_unit_by_unit(bob)
    finish_building(bob, gm)
    bob.menu("Home")

    borrow(erik)
    lose(erik, gm)
    bob.sees("Forced sale")
    sell_and_refit(erik)
    win(erik, gm)
    buy_a_vehicle(erik, gm)
    repair_and_train(erik)

    bob.sees("gained skills of 4/4")
    bob.look("22-home")
    gm.menu("Home")
    gm.tab("Journal")
    gm.look("23-journal")
    gm.menu("Forces")
    gm.tab("Ledger")
    gm.look("24-ledger")
    wolfmen = Force.objects.get(name="Wolfmen")
    assert (wolfmen.debt, wolfmen.tracks_passed, wolfmen.units.filter(status="active").count()) == (0, 3, 3)
    assert faults_in(Campaign.objects.get()) == []
    assert gm.errors + erik.errors + bob.errors == []
