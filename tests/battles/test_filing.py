import pytest

from campaigns.battles.actions import confirm_report, file_report, reopen_report
from campaigns.battles.report import Capture, Report, UnitReport
from campaigns.core.errors import Conflict, Forbidden
from tests import play
from tests.battles.forms import Tab, as_quoted
from tests.play import take_back


@pytest.fixture
def battle(game, force):
    return play.engage(game, force)


@pytest.fixture
def griffin(force):
    return play.unit(force, "Griffin")


@pytest.fixture
def report(game, griffin):
    row = UnitReport(damage="heavy", fate="immobile", wounds=2, kills=2, ammo={"introductory": "1.5"})
    return Report("us", (1,), {str(griffin.pk): row}, (Capture(play.design(game, "Wasp WSP-1A"), "none"),), "A\nB")


def test_a_filed_report_counts_only_once_a_gm_confirms_it(game, force, battle, griffin, report):
    filed = as_quoted(file_report, game.player, battle=battle, report=report)
    assert (play.purse(force), play.fresh(griffin).damage, play.fresh(battle).status) == ((700, 0, 0), "none", "filed")
    confirmed = as_quoted(confirm_report, game.gm, battle=battle, report=report)
    assert (play.purse(force), play.fresh(griffin).damage, play.fresh(force).in_battle) == (
        (1000, 0, 0),
        "crippled",
        "",
    )
    assert (filed.workings, filed.notes[:-1]) == (confirmed.workings, confirmed.notes)


def test_who_may_do_what(game, battle, griffin, report):
    for person in (game.rival, game.spectator):
        with pytest.raises(Forbidden):
            file_report(person.call(), battle=battle, report=report)
    with pytest.raises(Forbidden, match="extra XP"):
        file_report(
            game.player.call(), battle=battle, report=Report("us", (), {str(griffin.pk): UnitReport(bonus_xp=1)})
        )
    file_report(game.player.call(), battle=battle, report=report)
    with pytest.raises(Forbidden):
        confirm_report(game.player.call(), battle=battle, report=report)
    with pytest.raises(Forbidden):
        reopen_report(game.rival.call(), battle=battle)
    with pytest.raises(Forbidden):
        take_back(game.player, confirm_report(game.gm.call(), battle=battle, report=report))


def test_each_step_is_taken_once(game, force, battle, report):
    with pytest.raises(Conflict, match="not waiting"):
        reopen_report(game.player.call(), battle=battle)
    file_report(game.player.call(), battle=battle, report=report)
    with pytest.raises(Conflict, match="is filed"):
        file_report(game.player.call(), battle=battle, report=report)
    confirm_report(game.gm.call(), battle=battle, report=report)
    for action in (file_report, confirm_report):
        with pytest.raises(Conflict, match="is over"):
            action(game.gm.call(), battle=battle, report=report)
    assert play.purse(force) == (1000, 0, 0)


def test_no_report_comes_before_deployment(game, force):
    with pytest.raises(Conflict, match="Nobody has deployed"):
        play.settle(game, play.take(game, force), met=[0])


def test_filing_and_reopening_can_be_undone(game, battle, report):
    filed = file_report(game.player.call(), battle=battle, report=report)
    reopened = as_quoted(reopen_report, game.player, battle=battle)
    assert play.fresh(battle).status == "fighting"
    take_back(game.player, reopened)
    assert play.fresh(battle).status == "filed"
    take_back(game.player, filed)
    assert (play.fresh(battle).status, play.fresh(battle).report) == ("fighting", {})


def test_the_gm_reviews_the_report_that_was_filed_whatever_the_draft_held(game, force, battle, report):
    Tab(game.player, battle.url("report")).fill({"met-0": "on"}, holder="enemy").save(htmx=True)
    file_report(game.player.call(), battle=battle, report=report)
    filed = play.fresh(battle).report
    tab = Tab(game.gm, battle.url("report"))
    assert "corrected" not in tab.text
    tab.commit()
    assert (play.fresh(battle).report, play.purse(force)) == (filed, (1000, 0, 0))


def test_a_gm_corrects_a_filed_report_in_the_open(game, force, battle, report):
    file_report(game.player.call(), battle=battle, report=report)
    Tab(game.gm, battle.url("report")).fill({"met-1": []}).commit()
    assert play.purse(force) == (700, 0, 0)
    assert "gm corrected the report that was filed" in game.player.client.get(battle.path).text


def test_a_report_corrected_by_undo_starts_as_confirmed_and_counts_once(game, force, battle, griffin, report):
    take_back(game.gm, confirm_report(game.gm.call(), battle=battle, report=report))
    tab = Tab(game.gm, battle.url("report"))
    assert (tab[f"{griffin.pk}-kills"], tab["capture-0"]) == ("2", "Wasp WSP-1A")
    tab.fill({f"{griffin.pk}-kills": 1}).commit()
    crew = play.fresh(griffin.crew)
    assert (crew.kills, crew.xp, crew.wounds, crew.battles, play.purse(force)) == (1, 3.5, 2, 1, (1000, 0, 0))
    assert (play.fresh(force).tracks_passed, force.units.count()) == (1, 5)


def test_the_page_that_sends_a_report_back(game, battle, report):
    file_report(game.player.call(), battle=battle, report=report)
    tab = Tab(game.gm, battle.url("reopen"))
    assert "300 characters" in tab.fill(reason="x" * 301).refused("reason")
    assert tab["reason"] == "x" * 301
    tab.fill(reason="Count again").commit()
    assert Tab(game.player, battle.url("report"))["met-1"] == "on"
