"""A game night from its planning to its photo on Discord, in Chromium."""

from datetime import timedelta
from io import BytesIO
from zoneinfo import ZoneInfo

from django.utils import timezone
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from campaigns.battles.models import Battle
from campaigns.core.notice_actions import connect_discord
from campaigns.nights.models import Night
from tests import play
from tests.notifying import ADDRESS
from tests.pictures.images import plain

ZONE = "America/Chicago"


def plan(gm):
    gm.menu("Battles")
    gm.tab("Game nights")
    gm.follow("Plan a night")
    expect(gm.main.get_by_label("time zone")).to_have_value(ZONE)
    start = (timezone.now() + timedelta(hours=3)).astimezone(ZoneInfo(ZONE))
    gm.main.get_by_label("Title").fill("Friday fights")
    gm.main.get_by_label("Starts").fill(f"{start:%Y-%m-%dT%H:%M}")
    gm.main.get_by_label("Place").fill("The back room")
    gm.tick("Every week")
    gm.sees("And 2 more")
    gm.look("night-1-plan")
    gm.press("Plan it")
    return Night.objects.first()


def table(seat, number):
    return seat.main.get_by_role("region", name=f"Table {number}")


def prepare(gm, player, night, number):
    """The player deploys and the GM rolls the enemy, each from what the table says that it lacks."""
    player.page.goto(night.path)
    player.follow("has not deployed", table(player, number))
    player.follow("Deploy", exact=True)
    player.press("Deploy")
    gm.page.goto(night.path)
    gm.follow("No enemy is prepared", table(gm, number))
    gm.press("Generate and reveal")


def test_a_night_is_planned_answered_prepared_printed_and_written_up(game, sit, channel, later):
    force = play.field_force(game, game.player, "Wolfmen", play.LANCE[:2])
    hawks = play.field_force(game, game.rival, "Hawks", play.LANCE[2:3])
    connect_discord(game.gm.call(), address=ADDRESS, origin="https://club.example")
    gm = sit(game.gm, game.campaign.path, timezone_id=ZONE)
    night = plan(gm)

    player, rival = sit(game.player, game.campaign.path), sit(game.rival, game.campaign.path)
    partner, spectator = (
        sit(game.partner, game.campaign.path, java_script_enabled=False),
        sit(game.spectator, night.path),
    )
    player.look("night-2-asked")
    for seat, answer in ((player, "Yes"), (rival, "Yes"), (partner, "No"), (spectator, "Maybe")):
        seat.press(answer)
    gm.page.reload()
    expect(gm.main.locator(".facts")).to_have_text("Yesplayer, rival Maybespectator Nopartner No answergm")

    gm.press("Set the tables")
    expect(table(gm, 2)).to_contain_text("Hawks has not taken a track")
    for own, name in ((force, "The Ford"), (hawks, "The Quarry")):
        play.take(game, own, name=name)
    prepare(gm, player, night, 1)
    gm.page.goto(night.path)
    gm.look("night-3-tables")
    prepare(gm, rival, night, 2)
    gm.page.goto(night.path)
    # The dice may have given an enemy a unit that has no record sheet.
    for number in (1, 2):
        gm.follow("Change", table(gm, number))
        gm.main.get_by_label("Sheets").check()
        gm.press("Save")
    expect(gm.main.get_by_text("Ready", exact=True)).to_have_count(2)

    gm.follow("Print all papers")
    pages = [page.extract_text() for page in PdfReader(BytesIO(gm.page.pdf(format="A4"))).pages]
    assert all(words in pages[0] for words in ("Friday fights", "Wolfmen", "The Ford", "Hawks", "The Quarry"))
    for unit in (*force.units.all(), *hawks.units.all()):
        # The briefing, the after-battle form and its own sheet.
        assert sum(unit.crew.name in page for page in pages) >= 3, unit

    battle = Battle.objects.get(force=force)
    player.page.goto(battle.url("report"))
    player.tick("Objective 1")
    player.tick("We do")
    player.press("File the report")
    gm.page.goto(game.campaign.path)
    gm.follow("Review")
    gm.press("Confirm")
    player.page.goto(battle.url("story_battle"))
    player.follow("Write")
    player.main.get_by_label("Your write-up").fill("We held the ford.")
    player.press("Save")
    player.follow("Add photos")
    photo = {"name": "table.jpg", "mimeType": "image/jpeg", "buffer": plain("teal", (400, 300))}
    player.main.get_by_label("Photos").set_input_files(photo)
    player.press("Add")
    for _ in range(6):
        later(seconds=3)
    (post,) = [post for post in channel.posted if "file" in post]
    assert all(words in post["content"] for words in ("Wolfmen, The Ford", "Objective 1", "We held the ford."))
    assert Image.open(BytesIO(post["file"])).size == (400, 300)
    assert [post["content"].partition("\\")[0] for post in channel.posted[1:3]] == ["**Result", "**From the table"]

    player.page.goto(night.path)
    expect(table(player, 1)).to_contain_text("Played")
    player.follow("Game nights")
    player.look("night-4-list")
    assert [seat.errors for seat in (gm, player, rival, partner, spectator)] == [[]] * 5
