"""One side files the report, the other answers it, and a GM decides a dispute."""

import pytest

from campaigns.battles.actions import agree_to_report, confirm_report, dispute_report, reopen_report
from campaigns.battles.report import Report
from campaigns.core.errors import Conflict, Forbidden, Overridable, PriceChanged
from tests.contracts.deal import Deal, company
from tests.core.clients import submit


@pytest.fixture
def battle(deal):
    deal.reach("battle")
    return deal.contract.battle


def test_either_side_files_and_only_the_other_confirms(game, deal, battle, wolves, hawks):
    deal.file(hawks, "enemy", (1,))
    assert (wolves.now.cbills, hawks.now.cbills) == (1_000_000, 1_000_000)
    for person in (game.rival, game.partner, game.spectator, game.gm):
        with pytest.raises(Forbidden):
            agree_to_report(person.call(), battle=battle)
    with pytest.raises(Conflict):
        deal.file(wolves)
    assert submit(game.player, battle.url("agree")).url == deal.contract.path
    assert [deal.party(who).success for who in (wolves, hawks)] == [False, True]
    with pytest.raises(Conflict):
        agree_to_report(game.player.call(), battle=battle)


def test_a_report_changed_since_it_was_read_is_not_agreed_to(game, deal, battle, wolves):
    deal.file(wolves, "us")
    shown = agree_to_report.preview(game.rival.call(), battle=deal.contract.battle).price
    with pytest.raises(Forbidden):
        reopen_report(game.rival.call(), battle=battle)
    reopen_report(game.player.call(), battle=battle)
    deal.file(wolves, "neither")
    with pytest.raises(PriceChanged):
        agree_to_report(game.rival.call(shown=shown), battle=battle)


def test_the_gm_decides_a_dispute(game, deal, battle, wolves, hawks):
    with pytest.raises(Forbidden, match="bonus"):
        deal.file(wolves, extras={"award-attacker": 1})
    deal.file(wolves)
    dispute_report(game.rival.call(), battle=battle, reason="The depot stood")
    assert "The depot stood" in game.gm.client.get(deal.contract.path).text
    entry = confirm_report(game.gm.call(), battle=battle, report=Report("enemy", (1,)))
    assert "gm corrected the report that was filed." in entry.notes
    assert [deal.party(who).success for who in (wolves, hawks)] == [False, True]


def test_a_gm_who_plays_settles_alone_only_with_a_reason(game, hawks):
    deal = Deal(game, company(game, game.gm, "Referees"), hawks)
    deal.reach("battle")
    arguments = {"battle": deal.contract.battle, "report": Report("us", (0,))}
    with pytest.raises(Overridable):
        confirm_report(game.gm.call(), **arguments)
    assert confirm_report(game.gm.call(overruling="They went home"), **arguments).reason == "They went home"
