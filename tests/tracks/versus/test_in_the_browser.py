from playwright.sync_api import expect

from campaigns.roster.lances.actions import form_lance
from tests import play
from tests.tracks.versus import duel


def group(seat, name):
    return seat.main.get_by_role("group", name=name)


def test_two_forces_fight_one_track_against_each_other(game, force, hawks, sit):
    battle = duel.buy(game, force)
    pair = [play.unit(force, name) for name in ("Marauder", "Griffin")]
    form_lance(game.player.call(), force=force, name="Command Lance", units=pair)

    rival = sit(game.rival, hawks.url("force_tracks"))
    rival.follow("Fight Wolfmen")
    rival.sees("Your objectives, as the defender")
    rival.look("versus-challenge")
    rival.press("Ask to fight")
    player = sit(game.player, play.waiting(hawks).path)
    player.press("Agree")

    player.page.goto(battle.path)
    player.press("Deploy Command Lance")
    player.sees("Only your force sees this: Marauder MAD-3R, Griffin GRF-1N")
    player.look("versus-sealed")

    rival.page.goto(battle.path)
    expect(rival.main).not_to_contain_text("Marauder")
    rival.follow("Deploy", exact=True)
    rival.change(rival.main.get_by_label("Locust").uncheck)
    rival.press("Seal the deployment")
    # The open page follows by itself.
    player.sees("Jenner JR7-D")

    player.follow("Report the battle")
    rival.follow("Report the battle")
    rival.tick("Take the flag", group(rival, "Objectives of Hawks"))
    rival.tick("Destroyed", group(rival, "Jenner"))
    player.total("Wolfmen +50 WP, Hawks +100 WP")
    player.tick("Break through", group(player, "Objectives of Wolfmen"))
    player.tick("Wolfmen", group(player, "Who holds the field?"))
    player.total("Wolfmen +350 WP, Hawks +100 WP")
    player.look("versus-report")
    player.press("File the report")
    player.sees("The report is filed")

    rival.page.goto(game.campaign.path)
    rival.follow("Check")
    rival.look("versus-check")
    rival.press("Agree")
    gm = sit(game.gm, battle.path)
    gm.follow("Review the report")
    gm.press("Confirm")
    gm.sees("Wolfmen salvages Jenner JR7-D")
    gm.look("versus-result")
    assert (play.purse(force), play.purse(hawks)) == ((1050, 0, 0), (800, 0, 0))
    assert player.errors + rival.errors + gm.errors == []
