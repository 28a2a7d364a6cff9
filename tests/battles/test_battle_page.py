"""A battle's page puts the next step, and what was earned, ahead of the long lists."""

import re

from campaigns.battles.report import UnitReport
from tests import play


def test_rolling_the_enemy_comes_before_the_lesser_links(game, force):
    page = game.player.client.get(play.engage(game, force).path).text
    assert page.count("Generate</button>") == 1
    assert page.index("Generate</button>") < page.index("Change deployment")


def test_a_result_leads_with_its_earnings_and_then_the_one_tap_repair(game, force):
    battle = play.engage(game, force)
    before = play.fresh(force).wp
    play.settle(game, battle, dict.fromkeys(force.units.all(), UnitReport(damage="minor")), met=[0])
    page = game.player.client.get(battle.path).text
    earned = re.search(r"Earnings <b>\+([\d,]+) ", page)
    assert int(earned[1].replace(",", "")) == play.fresh(force).wp - before > 0
    assert earned.start() < page.index("Repair it all") < page.index("The bill, job by job") < page.index("The result")


def test_an_older_battle_offers_no_repairs_for_a_later_ones_damage(game, force):
    first = play.engage(game, force)
    play.settle(game, first)
    second = play.engage(game, force)
    play.settle(game, second, {play.unit(force, "Griffin"): UnitReport(damage="minor")})
    assert ["Repair it all" in game.player.client.get(each.path).text for each in (first, second)] == [False, True]
