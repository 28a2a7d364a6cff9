import re

import pytest

from campaigns.battles.report import UnitReport
from campaigns.core.models import Force
from campaigns.market.sales import sell_units
from campaigns.roster.repairs import do_work
from campaigns.roster.selectors import roster_of
from campaigns.story import history
from campaigns.story.history import READY, WHOLE, Series
from campaigns.story.plots import Clock, Subject, plot, short
from tests import play
from tests.cast import Cast
from tests.play import take_back
from tests.scenes import stage_designs

pytestmark = pytest.mark.django_db


def strength(cast, force):
    """The two series, which must end where the roster stands."""
    series, roster = history.strengths(cast.campaign, [force]), roster_of(cast.campaign.rules, play.fresh(force))
    ready, whole = series[force.pk, READY], series[force.pk, WHOLE]
    assert (ready.now, whole.now) == (sum(unit.bv for unit in roster.ready), roster.bv.value)
    return ready.values, whole.values


def test_strength_follows_damage_losses_repairs_and_sales_and_forgets_what_is_undone(game, force):
    marauder, hunchback, griffin, wolverine = (play.unit(force, name) for name in play.LANCE)
    play.fund(game, force, wp=90_000)
    start = strength(game, force)
    full = start[0][-1]
    rows = {marauder: UnitReport(damage="crippled"), hunchback: UnitReport(fate="lost"), griffin: UnitReport(wounds=6)}
    battle = play.fight(game, force, rows)
    ready, whole = strength(game, force)
    assert (ready[-2:], whole[-2:]) == ([full, wolverine.bv], [full, full - hunchback.bv])

    roster = roster_of(game.campaign.rules, play.fresh(force))
    do_work(game.player.call(), force=force, orders={job.key: None for job in roster.jobs})
    while play.fresh(marauder).downtime:
        assert strength(game, force)[0][-1] == wolverine.bv
        play.fight(game, force)
    repaired = strength(game, force)
    assert repaired[0][-1] == wolverine.bv + marauder.bv

    first = sell_units(game.player.call(), force=force, units=[wolverine])
    second = sell_units(game.player.call(), force=force, units=[marauder])
    assert strength(game, force)[0][-2:] == [marauder.bv, 0]
    take_back(game.gm, second)
    take_back(game.gm, first)
    assert strength(game, force) == repaired
    take_back(game.gm, battle)
    assert strength(game, force) == start


def test_a_wreck_counts_for_nothing_and_other_forces_are_left_out(game, force):
    other = play.field_force(game, game.rival, "Others", play.LANCE[:1])
    griffin, before = play.unit(force, "Griffin"), strength(game, other)
    play.fight(game, force, {griffin: UnitReport(damage="destroyed")}, holder="us")
    _, whole = strength(game, force)
    assert whole[-2] - whole[-1] == griffin.bv
    assert strength(game, other) == before


def test_purses_and_flows_match_the_books_through_debt_and_undo(game, force):
    play.fight(game, force, cost=300, met=[0])
    take_back(game.gm, play.fight(game, force, cost=100, met=[1]))
    play.fund(game, force, debt=40)
    series = history.purses([force])
    assert series[force.pk, "wp"].values[-5:] == [1000, 700, 900, 800, 0]
    assert series[force.pk, "debt"].values == [40]
    wp = next(flow for flow in history.flows([force]) if flow.currency == "WP")
    assert [(share.label, share.amount, share.percent) for share in wp.spent] == [
        ("The GM's word", 800, 67),
        ("Track costs", 400, 33),
    ]
    assert wp.left == play.fresh(force).wp


def test_a_league_is_charted_in_cbills(db):
    stage_designs()
    cast = Cast(prefix="league-", economy="fortune")
    force = play.field_force(cast, cast.player, units=play.LANCE[:2])
    sell_units(cast.player.call(), force=force, units=[play.unit(force, "Marauder")])
    held = Force.objects.get(pk=force.pk).cbills
    for address in ("charts/", f"forces/{force.pk}/"):
        text = cast.spectator.client.get(f"{cast.campaign.path}story/{address}").text
        assert "Where the C-bills went" in text
        assert f"<td>{held:,}</td>" in text
        assert "WP" not in text


def test_a_plot_puts_each_battle_on_its_tick_and_its_figures_in_the_table():
    clock, series = Clock([10, 20, 90], 99), Series([5, 10, 15, 90], [400, 1000, 250, 500])
    drawn = plot("Warchest", "WP", "", [Subject("A", series, 0), Subject("Never", Series(), 1)], clock)
    (trace,) = drawn.traces
    assert trace.line == "M12.5 60.0H25.0V0.0H37.5V75.0H75.0V50.0H100"
    assert drawn.ticks == [("0", "Start"), ("25.0", "1"), ("50.0", "2"), ("75.0", "3"), ("100", "Now")]
    assert drawn.levels[-1] == ("0.0", "1k")
    assert drawn.rows == [("Battle 1", ["1,000"]), ("Battle 2", ["250"]), ("Battle 3", ["500"]), ("Now", ["500"])]


@pytest.mark.parametrize(("battles", "value"), [(0, 1), (1, 7), (400, 10**15)])
def test_a_plot_stays_inside_its_frame_and_keeps_few_labels(battles, value):
    clock = Clock(range(10, 10 * battles + 1, 10), 10 * battles + 5)
    drawn = plot("", "", "", [Subject("A", Series([1, 10 * battles + 6], [value, 0]), 5)], clock)
    assert all(0 <= float(place) <= 100 for place in re.findall(r"-?[\d.]+", drawn.traces[0].line))
    assert len(drawn.ticks) <= 9
    assert len(drawn.levels) <= 6


def test_a_debt_is_drawn_from_nothing():
    drawn = plot("Debt", "WP", "", [Subject("A", Series([10], [50]), 0, rises=True)], Clock([10], 10))
    assert drawn.traces[0].line == "M0.0 100.0H50.0V0.0H100"


def test_large_figures_are_shortened():
    assert [short(value) for value in (0, 500, 1500, 20_000_000)] == ["0", "500", "1.5k", "20M"]
