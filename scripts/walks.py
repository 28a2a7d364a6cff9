"""Plays the manual's two pictured walks in a browser, by the buttons that they name, and takes their pictures.

`python -m scripts.screenshots --walks` runs it on an empty site.
"""

import re
from base64 import b64decode
from typing import Any

from playwright.sync_api import Browser

from tests.site.table import Seat
from tests.warchest.processes import CHECKOUT

PICTURES = CHECKOUT / "docs/play/pictures"
PHONE = {"width": 390, "height": 720}


class Person(Seat):
    def __init__(self, browser: Browser, name: str) -> None:
        super().__init__(browser.new_context, name, viewport=PHONE, color_scheme="dark", reduced_motion="reduce")
        self.page.set_default_timeout(15_000)

    def take(self, name: str, *, from_text: str = "") -> None:
        """What is on the screen, scrolled to the top or to this text."""
        self.page.evaluate("document.fonts.ready.then(() => scrollTo(0, 0))")
        if from_text:
            self.main.get_by_text(from_text).first.evaluate("(e) => scrollBy(0, e.getBoundingClientRect().top - 80)")
        devtools: Any = self.page.context.new_cdp_session(self.page)
        picture = devtools.send("Page.captureScreenshot", {"format": "webp", "quality": 75})
        PICTURES.mkdir(exist_ok=True)
        (PICTURES / f"{name}.webp").write_bytes(b64decode(picture["data"]))

    def tap(self, name: str, *, exact: bool = False) -> None:
        """On the tracker, which stays on its page."""
        with self.page.expect_response(lambda reply: reply.request.method == "POST"):
            self.page.get_by_role("button", name=name, exact=exact).first.click()

    def hit(self, location: str, amount: int) -> None:
        """On the tracker's first record sheet."""
        self.page.get_by_role("radio", name=location, exact=True).first.click()
        self.tap(str(amount), exact=True)

    def step(self, name: str) -> None:
        """The button that Home offers."""
        self.menu("Home")
        self.follow(name, exact=True)


def gather(gm: Person, players: dict[str, Person], url: str) -> None:
    gm.page.goto(url)
    gm.sign_up()
    gm.follow("New campaign")
    gm.main.get_by_label("Name", exact=True).fill("Tuesday Night War")
    gm.main.get_by_label("Contracts:").check()
    gm.press("Start the campaign")
    gm.take("new-campaign")
    gm.follow("Invite")
    gm.press("Make the link")
    gm.take("invitation")
    link = gm.main.get_by_label("Invitation link").input_value()
    for force, player in players.items():
        player.page.goto(link)
        player.sign_up()
        player.press("Join as")
        player.follow("Found a force")
        player.main.get_by_label("Name", exact=True).fill(force)
        player.press("Found the force")
        player.take("build")
        player.press("Take a ready-made lance")
    gm.menu("Home")
    gm.take("approve")
    for _ in players:
        gm.press("Approve")


def go_to_battle(gm: Person, player: Person) -> None:
    player.step("Tracks")
    player.take("tracks")
    player.follow("Read and buy")
    player.press("Buy")
    player.follow("Deploy", exact=True)
    player.take("deploy")
    player.press("Deploy")
    gm.step("Prepare")
    gm.press("Generate and reveal")
    gm.take("enemy")


def fight(player: Person, force: str) -> None:
    player.follow("Open the tracker")
    player.tap("Phone sheets")
    player.tap("Roll initiative")
    for location, amount in (("Left arm", 5), ("Center torso", 8), ("Right leg", 5)):
        player.hit(location, amount)
    player.take("tracker", from_text="4 units")
    player.tap("End turn")
    player.follow("Battle", player.page.get_by_role("navigation", name="Tracker"))
    player.tap("Mark met")
    player.take("end-the-battle")
    player.tap(force, exact=True)
    player.follow(re.compile("report", re.IGNORECASE))


def settle(gm: Person, player: Person) -> None:
    player.take("report")
    player.press("File the report")
    gm.step("Review")
    gm.press("Confirm")
    player.page.reload()
    player.take("result")
    player.press("Repair it all")


def bid(player: Person, amount: str) -> None:
    player.step("Bid")
    player.change(lambda: player.main.get_by_label("Your bid").fill(amount))
    player.take("bid")
    player.press("Seal the bid")


def agree_on_a_contract(attacker: Person, defender: Person) -> None:
    attacker.menu("Missions")
    attacker.tab("Contracts")
    attacker.follow("Roll a contract")
    attacker.main.get_by_label("Tonnage", exact=True).select_option("250")
    attacker.take("roll-a-contract")
    attacker.press("Roll it")
    attacker.take("contract")
    bid(defender, "5m")
    bid(attacker, "4.5m")
    for player in (defender, attacker):
        player.step("Choose your force")
        player.take("contract-force")
        player.press("Lock the force")
    for player in (defender, attacker):
        player.menu("Home")
        if player.main.get_by_role("link", name="Choose support").count():
            player.follow("Choose support")
            player.press("support")
        player.step("Choose your clauses")
        player.tick("1 point", player.main.get_by_role("group", name="Paid Transport", exact=True))
        player.take("clauses")
        player.press("Lock the clauses")


def fight_the_contract(attacker: Person, defender: Person, force: str) -> None:
    attacker.page.reload()
    attacker.take("contract-battle")
    attacker.follow("Open the tracker")
    attacker.tap("Paper sheets")
    attacker.follow("Theirs", attacker.page.get_by_role("navigation", name="Tracker"))
    attacker.tap("Crippled")
    attacker.follow("Battle", attacker.page.get_by_role("navigation", name="Tracker"))
    attacker.tap("Mark met")
    attacker.tap(force, exact=True)
    attacker.follow(re.compile("report", re.IGNORECASE))
    attacker.sees("Who holds the field?")
    # Only a mission with a turn limit asks, and the mission is rolled.
    if (ending := attacker.main.get_by_label("How did the battle end?")).count():
        attacker.change(lambda: ending.select_option(label="Time ran out"))
    attacker.press("File the report")
    defender.step("Review")
    defender.press("Confirm")
    attacker.page.goto(defender.page.url)
    attacker.take("statement", from_text="Statement of")


def play_walks(browser: Browser, url: str) -> None:
    gm, erik, bob = (Person(browser, name) for name in ("gwen", "erik", "bob"))
    gather(gm, {"Bonecrushers": bob, "Wolfmen": erik}, url)
    go_to_battle(gm, erik)
    fight(erik, "Wolfmen")
    settle(gm, erik)
    agree_on_a_contract(erik, bob)
    fight_the_contract(erik, bob, "Wolfmen")
