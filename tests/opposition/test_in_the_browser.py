"""One track against a named enemy that a third member runs, in Chromium."""

import pytest
from playwright.sync_api import expect

from campaigns.opposition.history import history_of
from campaigns.opposition.models import NamedEnemy
from tests import play
from tests.opposition.sides import npcs

pytestmark = pytest.mark.django_db(transaction=True)


def key(seat, name, card=None):
    within = seat.main.get_by_role("group", name=card) if card else seat.main
    return within.get_by_role("button", name=name).first


def tab(seat, name):
    seat.follow(name, seat.page.get_by_role("navigation", name="Tracker"))


def test_a_third_member_runs_a_named_enemy_from_its_miniatures_to_its_record(game, force, sit):
    battle, home = play.take(game, force, name="Dry Wells", cost=0), game.campaign.path
    gm = sit(game.gm, game.campaign.url("enemies"))
    gm.follow("Name an enemy")
    gm.main.get_by_label("Name", exact=True).fill("Dust Jackals")
    gm.main.get_by_label("Its commander").fill("Red Mara")
    gm.press("Name it")
    gm.page.goto(battle.path)
    gm.follow("Name the enemy's commander")
    gm.main.get_by_label("Who plays the enemy").select_option(label="rival")
    gm.press("Save")

    rival = sit(game.rival, game.campaign.url("miniatures"))
    rival.follow("List my miniatures")
    rival.change(
        lambda: rival.main.get_by_label("Miniatures").fill("2 Catapult\nPanther x3\n2 Centurion\nDragon\nAwesome")
    )
    rival.total("9 miniatures of 5 chassis")
    rival.press("Save")
    rival.page.goto(home)
    rival.follow("Prepare")
    rival.follow("More choices")
    rival.main.get_by_label("Named enemy").select_option(label="Dust Jackals")
    for label in ("BV, adjusted for crews", "rival (9 models)"):
        rival.main.get_by_label(label).check()
    rival.look("enemy-choices")
    rival.press("Generate")
    rival.sees("Only you see this")

    player = sit(game.player, battle.url("deploy"))
    player.change(player.main.get_by_label("Wolverine").uncheck)
    player.press("Deploy")
    gm.page.reload()
    for seat in (gm, player):
        seat.sees("Only rival sees it until it is revealed")
        expect(seat.main).not_to_contain_text("Red Mara")
    rival.page.reload()
    rival.press("Fit it to 3,676 BV")
    rival.look("enemy-hidden")
    rival.follow("Reveal")
    rival.press("Reveal")
    leader, second, *_ = npcs(game, battle)
    assert leader.pilot == "Red Mara"

    rival.page.goto(battle.url("tracker"))
    player.page.goto(battle.url("tracker"))
    key(rival, "Hit markers").click()
    key(rival, "Body", str(leader)).click()
    for _ in range(3):
        key(rival, "Body", str(second)).click()
    expect(rival.main.get_by_role("group", name=str(second))).to_contain_text("Out of the battle")
    expect(rival.page.locator("#dock-latest")).not_to_contain_text("Unsent")
    tab(player, "Battle")
    player.main.get_by_role("region", name="End the battle").get_by_role("button", name="Wolfmen").click()
    player.sees("The report is filled in.")
    player.page.goto(battle.url("report"))
    player.press("File the report")

    rival.page.goto(home)
    rival.follow("Check it")
    rival.follow("Dispute")
    rival.main.get_by_role("textbox").fill("We still held the wells")
    rival.press("Dispute")
    gm.page.goto(battle.path)
    gm.sees("We still held the wells")
    gm.follow("Review the report")
    gm.tick("The enemy", gm.main.get_by_role("group", name="Who holds the field?"))
    gm.press("Confirm")

    player.page.goto(battle.path)
    player.follow("Dust Jackals")
    player.sees("Won 1, lost 0.")
    player.look("enemy-record")
    veterans = {each.identity: each for each in history_of(NamedEnemy.objects.get()).veterans}
    assert (veterans[leader.pk].damage != "none", veterans[leader.pk].ready) == (True, True)
    assert not veterans[second.pk].ready
    assert gm.errors + rival.errors + player.errors == []
