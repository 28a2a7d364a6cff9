"""The other side's answer to a report."""

import pytest

from campaigns.battles.actions import dispute_report, reopen_report
from tests import play
from tests.battles.forms import Tab


@pytest.fixture
def battle(deal, wolves):
    deal.reach("battle")
    deal.file(wolves, story="We won fairly.")
    return deal.contract.battle


@pytest.mark.parametrize("route", ["agree", "dispute"])
def test_an_answer_is_to_the_report_that_was_read(game, deal, battle, wolves, route):
    tab = Tab(game.rival, battle.url(route))
    reopen_report(game.player.call(), battle=battle)
    deal.file(wolves, story="They ran.")
    if route == "dispute":
        tab.fill(reason="Not so")
    else:
        tab.save(htmx=True)
    assert "The report has changed" in tab.send().text
    assert play.fresh(battle).status == "filed"
    assert "They ran." in tab.text
    tab.commit()


def test_a_gm_confirms_only_the_report_that_was_shown(game, deal, battle, wolves):
    tab = Tab(game.gm, battle.url("report"))
    reopen_report(game.player.call(), battle=battle)
    deal.file(wolves, "enemy", story="We won fairly.")
    assert "Who holds the field: now Hawks." in tab.save(htmx=True).send().text
    assert play.fresh(battle).status == "filed"


def test_a_disputed_report_keeps_its_reason_when_it_is_taken_back(game, battle):
    dispute_report(game.rival.call(), battle=battle, reason="The depot stood")
    reopen_report(game.player.call(), battle=battle)
    assert "The depot stood" in Tab(game.player, battle.url("report")).text
