import pytest

from campaigns.battles.report import UnitReport
from campaigns.core.errors import Conflict, Forbidden
from campaigns.market.sales import sell_units
from campaigns.market.searches import buy_rolls
from campaigns.roster.purse import convert
from campaigns.tracks.buying import buy_track, take_refit_track
from campaigns.tracks.hard_times import halt_sale
from rules.refusal import Refusal
from tests import play
from tests.battles.forms import Tab, as_quoted
from tests.play import take_back
from tests.tracks.states import borrow_and_lose, current, finish, position


@pytest.fixture
def onward(game, force):
    """The next track of a force that owes 200 WP after its battle."""
    track = play.track(game, opening=False)
    borrow_and_lose(game, force, leads_to=[track])
    return track


def test_a_force_in_a_forced_sale_does_nothing_else(game, force, onward):
    assert "Forced sale" in game.player.client.get(force.url("force_tracks")).text
    with pytest.raises(Refusal, match="must sell"):
        buy_track(game.player.call(), force=force, track=onward)
    with pytest.raises(Refusal, match="must sell"):
        take_refit_track(game.player.call(), force=force, skipped=onward, track=onward)
    with pytest.raises(Refusal, match="only sell and convert"):
        buy_rolls(game.player.call(), force=force)


def test_it_ends_when_a_sale_clears_the_debt(game, force, onward):
    sell_units(game.player.call(), force=force, units=[play.unit(force, "Hunchback")])
    # 50 tons × 10 SP, of which 100 SP repay 200 WP.
    assert (play.purse(force), position(game, force).forced_sale) == ((0, 400, 0), False)
    buy_track(game.player.call(), force=force, track=onward)
    assert play.purse(force) == (0, 250, 0)


def test_it_ends_when_nothing_is_left_to_sell_or_convert(game, force):
    borrow_and_lose(game, force, dict.fromkeys(position(game, force).roster.units, UnitReport(fate="lost")))
    play.fund(game, force, sp=10, debt=200)
    assert position(game, force).forced_sale
    convert(game.player.call(), force=force, amount=10, source="sp", target="wp")
    assert (play.purse(force), position(game, force).forced_sale) == ((0, 0, 180), False)


def test_a_gm_halts_it_and_the_debt_carries_on(game, force, onward):
    with pytest.raises(Forbidden):
        halt_sale(game.player.call(), force=force, reason="Mercy")
    with pytest.raises(Refusal, match="Give a reason"):
        halt_sale(game.gm.call(), force=force, reason="")
    entry = as_quoted(halt_sale, game.gm, force=force, reason="Mercy")
    assert (entry.reason, play.purse(force), position(game, force).stuck) == ("Mercy", (0, 0, 200), True)
    with pytest.raises(Conflict, match="not in a forced sale"):
        halt_sale(game.gm.call(), force=force, reason="Mercy")
    with pytest.raises(Refusal, match="still owes 200 WP"):
        buy_track(game.player.call(), force=force, track=onward)
    take_back(game.gm, entry)
    assert position(game, force).forced_sale


def test_the_sale_resumes_if_the_next_battle_leaves_debt(game, force, onward):
    halt_sale(game.gm.call(), force=force, reason="Mercy")
    take_refit_track(game.player.call(), force=force, skipped=onward, track=onward)
    finish(game, force, met=[1])
    assert (play.purse(force), position(game, force).forced_sale) == ((0, 0, 50), True)


def test_a_debtor_with_the_means_repays_before_it_buys(game, force, onward):
    halt_sale(game.gm.call(), force=force, reason="Mercy")
    play.fund(game, force, sp=260, debt=200)
    as_quoted(buy_track, game.player, force=force, track=onward)
    assert (play.purse(force), current(force).funding) == ((0, 10, 0), "paid")


def test_the_halting_page(game, force, onward):
    assert game.player.client.get(force.url("halt_sale")).status_code == 403
    tab = Tab(game.gm, force.url("halt_sale"))
    assert tab.refused("reason") == "Reason is missing."
    assert "300 characters" in tab.fill(reason="x" * 301).refused("reason")
    assert tab["reason"] == "x" * 301
    tab.fill(reason="Mercy").commit()
    assert play.fresh(force).sale_halted
