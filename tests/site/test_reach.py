"""From Home on a phone, a player reaches each everyday job in two taps, and a GM each of theirs in three."""

import re
from decimal import Decimal

from campaigns.battles.deployment import deploy
from campaigns.roster.corrections import correct_crew
from tests import play

# Each link in the page, with the taps that it takes: one, and one more for each closed fold around it.
LINKS = """() => [...document.links].filter((link) => link.pathname).flatMap((link) => {
    const folds = [];
    for (let at = link.parentElement; at; at = at.parentElement) if (at.matches("details:not([open])")) folds.push(at);
    folds.forEach((fold) => (fold.open = true));
    const shown = link.checkVisibility();
    folds.forEach((fold) => (fold.open = false));
    return shown ? [[link.pathname, 1 + folds.length]] : [];
})"""
ID = re.compile(r"[0-9a-f-]{36}")


def taps_to(seat, home, wanted, most):
    """The fewest taps from Home to each wanted address, or None past `most`."""
    taps, seen = {home: 0}, set()
    while not all(path in taps for path in wanted):
        ahead = [path for path in taps if path not in seen and taps[path] < most]
        if not ahead:
            break
        seen.add(here := min(ahead, key=lambda path: (taps[path], len(path))))
        if "text/html" not in seat.page.request.head(here).headers["content-type"]:
            continue
        seat.page.goto(here)
        for path, cost in seat.page.evaluate(LINKS):
            if path.startswith(home) and taps[here] + cost < taps.get(path, most + 1):
                taps[path] = taps[here] + cost
    return {ID.sub("…", path.removeprefix(home)): taps.get(path) for path in wanted}


def out_of_reach(seat, home, wanted, most):
    return [path for path, taps in taps_to(seat, home, wanted, most).items() if taps is None]


def test_a_player_reaches_each_everyday_job_in_two_taps(game, force, sit):
    campaign, unit = game.campaign, play.unit(force, "Marauder")
    correct_crew(game.gm.call(), crew=unit.crew, gunnery=4, piloting=5, xp=Decimal(20), kills=0, wounds=0, reason="Old")
    play.track(game)
    player = sit(game.player, campaign.path)
    between = [
        *map(force.url, ("repairs", "market", "convert", "force_tracks", "paper_roster")),
        *map(campaign.url, ("tracks", "contracts", "strategic", "squads", "battles", "ledger", "journal")),
        *map(campaign.url, ("story", "rules", "people", "search", "forces")),
        unit.path,
        unit.crew.url("train"),
    ]
    assert out_of_reach(player, campaign.path, between, 2) == []
    battle = play.take(game, force)
    assert out_of_reach(player, campaign.path, [battle.url("deploy")], 2) == []
    deploy(game.player.call(), battle=battle, units=[unit])
    at_the_table = list(map(battle.url, ("battle", "tracker", "report", "paper_briefing")))
    assert out_of_reach(player, campaign.path, at_the_table, 2) == []


def test_a_gm_reaches_each_of_theirs_in_three(game, force, sit):
    campaign, battle = game.campaign, play.engage(game, play.field_force(game, game.rival, "Hawks", play.LANCE[:1]))
    jobs = [
        *map(campaign.url, ("invite", "people", "settings", "notifications", "rules", "export", "upload")),
        *map(campaign.url, ("track_new", "track_generate", "track_import", "contract_new", "league_night")),
        *map(campaign.url, ("strategic_start", "story_share", "design_new", "journal")),
        *map(force.url, ("purse", "add_unit", "add_crew", "award_xp", "seat")),
        *map(battle.url, ("opposition", "report")),
    ]
    assert out_of_reach(sit(game.gm, campaign.path), campaign.path, jobs, 3) == []
