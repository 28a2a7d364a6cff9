import pytest

from campaigns.battles.report import Capture, UnitReport
from campaigns.core.models import Entry
from tests import play
from tests.battles.forms import Tab
from tests.core.clients import Bot, queries


@pytest.fixture
def griffin(force):
    return play.unit(force, "Griffin")


@pytest.fixture
def battle(game, force, griffin):
    platoon, battle = play.give(game, force, "Foot Platoon (Rifle)"), play.engage(game, force)
    rows = {
        griffin: UnitReport(damage="heavy", ammo={"standard": "40"}),
        platoon: UnitReport(casualties=platoon.strength),
    }
    play.settle(game, battle, rows, met=[0], holder="us", captures=(Capture(play.design(game, "Wasp WSP-1A"), "none"),))
    return battle


def test_a_gm_sees_the_difference_first_and_everyone_sees_the_correction(game, force, battle, griffin):
    path = battle.url("report_correct")
    assert [path in who.client.get(battle.path).text for who in (game.gm, game.player)] == [True, False]
    assert game.player.client.get(path).status_code == 403
    tab, entries = Tab(game.gm, path), Entry.objects.count()
    assert (tab.errors, tab[f"{griffin.pk}-damage"], tab["capture-0"]) == ({}, "heavy", "Wasp WSP-1A")
    assert tab.refused("__all__") == "Change whatever was wrong, and the difference appears here."
    tab.fill({"met-1": "on", f"{griffin.pk}-damage": "minor"}).save(htmx=True)
    assert ("+300 WP" in tab.text, "damage heavy → minor" in tab.text) == (True, True)
    assert (tab.refused("reason"), Entry.objects.count()) == ("Say why the report is corrected.", entries)
    assert tab.fill(reason="The depot did burn").save(htmx=True).send().reply.status_code == 302
    assert (play.purse(force), play.fresh(griffin).damage) == ((1200, 0, 0), "minor")
    assert "The depot did burn" in game.spectator.client.get(battle.path).text


def test_a_second_gm_is_shown_the_first_ones_correction_and_both_stand(game, force, battle, griffin):
    first, second = (Tab(game.gm, battle.url("report_correct")).fill(reason="Misread") for _ in range(2))
    first.fill({"met-1": "on"}).commit()
    assert "Objective 2: now yes." in second.fill({f"{griffin.pk}-kills": 1}).save(htmx=True).send().text
    second.commit()
    assert (play.purse(force), play.fresh(griffin).kills) == ((1200, 0, 0), 1)


def test_a_caller_sends_only_what_changes(game, force, battle, griffin):
    path = battle.url("report_correct").removeprefix("/")
    reply = Bot(game.gm).post(path, {"met-0": False, "reason": "Misread"})
    assert (reply.status_code, play.purse(force), play.fresh(griffin).ammo_tons) == (200, (700, 0, 0), 40)


def test_the_page_asks_no_more_of_the_database_as_the_campaign_goes_on(game, force, battle):
    counts = []
    for _ in range(2):
        play.give(game, force, "Scorpion Light Tank")
        play.fight(game, force)
        counts.append(queries(game.gm, battle.url("report_correct")))
    assert counts[0] == counts[1]
