"""Two players, one with a thumb and one with a keyboard, play a whole turn."""

import re

from playwright.sync_api import expect

from campaigns.strategic import actions
from campaigns.strategic.models import StrategicGame
from rules.strategic.state import Site
from tests.site.table import DESK
from tests.strategic.war import OBJECTIVES, War


def choose(seat, unit, choice):
    seat.change(seat.main.get_by_role("radiogroup", name=unit).get_by_label(choice).check)


def fill(seat, label, text):
    seat.change(lambda: seat.main.get_by_label(label).fill(text))


def move(seat, button, submit=None):
    """The link appears by itself when the other side has moved; reloading only spares the wait."""
    seat.page.reload()
    seat.follow(button, exact=True)
    if submit:
        seat.press(submit)


def test_a_whole_turn_with_a_scouting_reveal_and_a_base_attack(game, sit):
    path = f"{game.campaign.path}strategic/"
    red = sit(game.player, path, has_touch=True)
    red.follow("Start a game")
    red.main.get_by_label("Second side", exact=True).select_option(label="rival, with a new battalion")
    red.main.get_by_label("Turns", exact=True).fill("1")
    red.press("Start")
    blue = sit(game.rival, StrategicGame.objects.get().path, viewport=DESK)

    red.follow("Muster")
    for weight in ("Light", "Medium", "Heavy", "Assault"):
        red.main.get_by_text(f"{weight} 'Mechs").click()
    for design in ("Locust LCT-1V", "Jenner JR7-D", "Jenner JR7-D", "Atlas AS7-D"):
        red.main.get_by_role("button", name=f"One more {design}").tap()
    red.total("4 units")
    red.look("strategic-muster")
    red.press("Seal the list")
    blue.follow("Muster")
    blue.main.get_by_text("Medium 'Mechs").click()
    blue.main.get_by_label("Hunchback HBK-4G", exact=True).fill("4")
    blue.press("Seal the list")

    blue.follow("Begin the turn")
    blue.tick("I rolled real dice")
    for site, dice in (("Alpha", "2 2 3 4 3"), ("Bravo", "33111"), ("Charlie", "1,2,5,6,6")):
        fill(blue, f"Dice for {site}", dice)
    blue.press("Roll the objectives")
    blue.sees("Alpha: territory for 140 points, at distance 4.")

    # Red: the Locust scouts at Alpha before the Atlas, and both Jenners go for the base. Blue leaves one inactive.
    move(red, "Give orders")
    for units, site, role in (
        (["Locust"], "Alpha", "Scout"),
        (["Atlas"], "Alpha", "Main body"),
        (["#2", "#3"], "Base attack", "Main body"),
    ):
        for unit in units:
            red.main.get_by_role("checkbox", name=unit).tap()
        red.main.get_by_role("button", name=site).tap()
        red.change(red.main.get_by_role("button", name=role).tap)
    red.sees("At the base of Blue Battalion: main body 2.")
    red.look("strategic-orders")
    red.press("Seal the orders")
    blue.follow("Give orders")
    blue.main.get_by_role("checkbox", name="#5").focus()
    blue.page.keyboard.type("1mmm")
    blue.sees("At Alpha: main body 3.")
    expect(blue.main.get_by_role("row", name="Alpha").get_by_role("cell").last).to_have_text("3")
    blue.press("Seal the orders")

    # The other side's page follows by itself.
    red.press("To Alpha")
    red.follow("Move scouts")
    red.total("8 scouting points")
    red.press("Move them")
    move(blue, "Reveal units")
    blue.change(blue.main.get_by_role("radiogroup", name="#5").get_by_label("Hidden").check)
    blue.total("4 points short")
    choose(blue, "#7", "Revealed")
    blue.look("strategic-reveal")
    blue.press("Reveal them")
    red.sees("reveals Hunchback HBK-4G #6 and Hunchback HBK-4G #7 in its main body")
    expect(red.main.get_by_role("img", name="Map")).to_have_accessible_name(re.compile("Blue Battalion: 2 in the main"))
    red.look("strategic-game")
    blue.follow("Commit", exact=True)
    choose(blue, "#5", "Rear guard")
    blue.press("Seal the commitment")
    move(red, "Commit", "Seal the commitment")

    red.follow("To the fight")
    red.sees("Blue Battalion is faster, and chooses its home edge.")
    red.look("strategic-fight")
    red.follow("Report the fight")
    fill(red, "Hexes of Gold", "300"), fill(red, "Hexes of Blue", "210")
    red.tick("Destroyed", red.main.get_by_role("group", name="#6"))
    red.tick("Gold Battalion", exact=True)
    red.total("Gold Battalion wins")
    red.press("File the report")
    move(blue, "Check the report", "Confirm")
    blue.sees("Alpha gives 140 points to Gold Battalion.")
    move(red, "Decide on pursuit", "Go ahead")

    for site in ("To Bravo", "To Charlie"):
        red.page.reload()
        red.press(site)
        for seat in (red, blue):
            move(seat, "Commit", "Seal the commitment")
    blue.press("Go on")
    blue.follow("Defend")
    choose(blue, "#5", "Defends")
    blue.press("Seal the defense")
    for seat in (blue, red):
        move(seat, "Commit", "Seal the commitment")
    move(blue, "To the fight")
    blue.follow("Concede")
    blue.press("Concede")
    move(red, "Decide on pursuit", "Go ahead")
    red.press("Go on")
    red.follow("Loot", exact=True)
    red.total("70 of 70")
    red.press("Take it")
    for seat in (red, blue):
        move(seat, "End the turn", "Pay and end the turn")

    blue.sees("Won by Gold Battalion")
    blue.sees("Gold Battalion takes 70 points.")
    blue.look("strategic-over")
    blue.follow("Replay it")
    expect(blue.main.get_by_role("row", name="Jenner JR7-D #2")).to_contain_text("Base attack, main body")
    assert red.errors + blue.errors == []


def test_thirty_six_units_take_a_few_taps_or_keys_and_one_to_repeat(game, sit):
    war = War(game, way="fast", budget=9000).begin(
        ["Wasp WSP-1A"] * 12 + ["Griffin GRF-1N"] * 12 + ["Atlas AS7-D"] * 12
    )
    seat = sit(game.player, war.row.url("strategic_move"), has_touch=True)
    for button in ("Light", "Bravo", "Scout", "Medium", "Main body"):
        seat.main.get_by_role("button", name=button, exact=True).tap()
    seat.main.get_by_role("checkbox", name="#25").focus()
    for key in (*["Shift+ArrowDown"] * 5, "d", "g", "r", "i"):
        seat.page.keyboard.press(key)
    seat.main.get_by_role("checkbox", name="#33").click()
    seat.main.get_by_role("checkbox", name="#36").click(modifiers=["Shift"])
    seat.page.keyboard.type("3m")
    plan = "At Bravo: scout 12 and main body 12. At Charlie: main body 4. At the base of Gold Battalion: rear guard 6."
    for line in (*plan.split(". "), "1 in reserve, and 1 inactive"):
        seat.sees(line)
    seat.press("Seal the orders")
    first = {key: post.first for key, post in war.state.turn.posts.items()}

    war.orders(1)
    war.do(0, actions.go_to, site=Site.BRAVO)
    war.do(0, actions.send_scouts, keys=[])
    war.commit()
    war.play_out()
    war.do(0, actions.end_turn), war.do(1, actions.end_turn), war.do(0, actions.begin_turn, *OBJECTIVES)
    seat.page.goto(war.row.url("strategic_move"))
    seat.change(seat.main.get_by_role("link", name="Repeat last turn's orders").tap)
    seat.press("Seal the orders")
    assert {key: post.first for key, post in war.state.turn.posts.items()} == first
    assert seat.errors == []
