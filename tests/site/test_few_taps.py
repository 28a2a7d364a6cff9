"""How much a phone asks of a person for the things that they do most. The browser itself does the counting."""

import re

from playwright.sync_api import expect

from campaigns.battles.actions import confirm_report
from campaigns.battles.report import Report
from campaigns.contracts.making import make_contract
from campaigns.contracts.models import Envelope
from campaigns.core.member_actions import invite
from campaigns.core.models import Approval, Force, Invitation, Notice
from campaigns.home.courier import update_notices
from campaigns.market.searches import ask_for_unit
from campaigns.roster.wishes import Wish
from tests import play
from tests.contracts.deal import company
from tests.site.table import Seat

WATCH = """
addEventListener("pointerup", () => console.debug("effort tap"), true);
addEventListener("input", ({target}) => target.matches("textarea, input:not([type=radio], [type=checkbox])")
    && console.debug("effort typed " + location.pathname + target.name), true);
addEventListener("change", ({target}) => target.matches("select") && console.debug("effort list"), true);
"""


class Effort:
    """Taps, fields typed in, and screens seen, from a reload of the page that is open. A list takes two taps."""

    def __init__(self, seat):
        self.taps, self.typed, self.screens = 0, {}, []
        seat.page.add_init_script(WATCH)
        seat.page.on("console", lambda line: self._heard(line.text))
        seat.page.on("load", lambda page: page.url in self.screens or self.screens.append(page.url))
        seat.page.reload()

    def _heard(self, text):
        self.taps += {"effort tap": 1, "effort list": 2}.get(text, 0)
        if text.startswith("effort typed"):
            self.typed[text] = True

    @property
    def spent(self):
        return {"screens": len(self.screens), "taps": self.taps, "fields": len(self.typed)}


def type_into(field, text):
    field.click()
    field.fill(text)


def test_from_an_invitation_to_a_legal_lance(game, live_server, new_context):
    invitation = Invitation.objects.get(pk=invite(game.gm.call(), role="player").answer["id"])
    newcomer = Seat(new_context, "erik")
    newcomer.page.goto(f"{live_server.url}/join/{invitation.token}/")
    effort = Effort(newcomer)
    newcomer.sign_up()
    newcomer.press("Join as erik")
    newcomer.follow("Found a force")
    newcomer.main.get_by_label("Name", exact=True).fill("Wolfmen")
    newcomer.press("Found the force")
    newcomer.press("Take a ready-made lance")
    newcomer.sees("It waits for a GM")
    assert effort.spent == {"screens": 5, "taps": 6, "fields": 4}
    force = Force.objects.get(name="Wolfmen")
    assert [(unit.awaits, bool(unit.bv)) for unit in force.units.all()] == [("", True)] * 4
    assert play.waiting(force).kind == "force.accept"


def test_a_four_unit_battle_is_reported_and_repaired_on_two_screens(game, force, sit):
    battle = play.engage(game, force)
    player = sit(game.player, battle.url("report"))
    effort = Effort(player)
    rows = player.main.locator(".report-rows > fieldset")
    player.tick("We do")
    player.tick("Objective 1")
    player.tick("Objective 2")
    for place, damage in enumerate(("Heavy", "Minor", "Minor", "Minor")):
        player.tick(damage, rows.nth(place))
    player.change(lambda: rows.first.get_by_label("Wounds").select_option("2"))
    for place, label in ((0, "Kills"), (1, "Kills"), (1, "Intro ammo"), (2, "Intro ammo")):
        player.change(lambda: type_into(rows.nth(place).get_by_label(label), "1"))  # noqa: B023
    player.press("File the report")
    confirm_report(game.gm.call(), battle=battle, report=Report.from_json(play.fresh(battle).report))
    player.press(re.compile("Repair it all: .*−"))
    player.sees("paid")
    assert effort.spent == {"screens": 2, "taps": 15, "fields": 4}
    left = {(unit.damage, unit.crew.wounds, bool(unit.spent_ammo)) for unit in force.units.all()}
    assert left == {("none", 0, False)}


def test_a_gm_approves_a_roll_from_the_home_page_in_one_tap(game, force, sit):
    ask_for_unit(game.player.call(), force=force, wish=Wish("mech", "light", "d", force.faction))
    gm = sit(game.gm, game.campaign.path)
    effort = Effort(gm)
    gm.press("Approve")
    expect(gm.main.get_by_role("button", name="Approve")).to_have_count(0)
    assert effort.spent == {"screens": 1, "taps": 1, "fields": 0}
    assert Approval.objects.get(kind="market.roll").status == "granted"


def test_a_bid_from_its_notification_is_one_number_and_two_taps(game, force, sit):
    hawks = company(game, game.rival, "Hawks").force
    highest = make_contract(game.gm.call(), size="small", forces=[force, hawks]).answer["max_bid"]
    update_notices(play.fresh(game.campaign))
    assert Notice.objects.filter(member=game.player.member, button="Bid").exists()
    player = sit(game.player, "/")
    effort = Effort(player)
    player.follow("Bid", exact=True)
    player.change(lambda: player.page.keyboard.insert_text(str(highest)))
    player.press("Seal")
    assert (effort.taps, len(effort.typed)) == (2, 1)
    assert Envelope.objects.get(party__force=force).bid == highest
