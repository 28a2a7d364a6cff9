"""The manual's bot and the reference page, against a real server."""

import subprocess
import sys
from pathlib import Path

from accounts.tokens import issue_token
from campaigns.battles.report import UnitReport
from campaigns.roster.models import Unit
from campaigns.tracks.authoring import open_track
from tests import play
from tests.site.table import Seat

BOT = Path(__file__).parents[2] / "docs" / "bot.py"


def test_the_manuals_bot_repairs_within_its_limit(live_server, game, force):
    unit = Unit.objects.filter(force=force).first()
    play.fight(game, force, {unit: UnitReport(damage="heavy")}, met=[0])
    play.fund(game, force, sp=5000)
    open_track(game.gm.call(), force=force, track=play.track(game, opening=False))
    environment = {"WARCHEST_TOKEN": issue_token(game.player.user, "Bot"), "no_proxy": "*"}

    def run(limit):
        command = [sys.executable, "-I", "-S", BOT, live_server.url, str(limit)]
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=True, timeout=60).stdout

    said = run(1)
    assert "for you to decide" in said
    assert f"{live_server.url}{game.campaign.path}" in said
    assert play.fresh(unit).damage == "heavy"
    assert "for you to decide" not in run(5000)
    assert play.fresh(unit).damage == "none"


def test_the_reference_draws_from_this_site_alone_and_makes_a_call(live_server, cast, new_context):
    seat = Seat(new_context, "reader")
    page = seat.page
    faults, elsewhere = [], []
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda sent: sent.url.startswith((live_server.url, "data:")) or elsewhere.append(sent.url))
    page.goto(f"{live_server.url}/api/v1/reference/")
    page.get_by_role("button", name="Authorize").click()
    page.locator(".auth-container input").fill(issue_token(cast.gm.user, "Reference"))
    page.locator(".auth-container button.authorize").click()
    page.locator(".auth-container button.btn-done").click()
    page.locator('[data-tag="Campaign"]').click()
    page.get_by_text("The campaigns that you are in").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    page.locator(".live-responses-table").get_by_text(cast.campaign.name).wait_for()
    page.get_by_text("Change the campaign's settings", exact=True).click()
    page.get_by_text("Later designs stay out").wait_for()
    seat.look("reference")
    page.emulate_media(color_scheme="dark")
    page.locator("html.dark-mode").wait_for()
    seat.look("reference-dark")
    assert (faults, elsewhere) == ([], [])
