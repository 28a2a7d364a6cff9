import pytest

from campaigns.battles.report import UnitReport
from campaigns.core.campaign_actions import change_settings
from campaigns.core.errors import Forbidden
from campaigns.market.sales import sell_units
from campaigns.roster.actions import assign_crew
from campaigns.roster.repairs import do_work
from campaigns.tracks.hard_times import stand_down
from rules.refusal import Refusal
from tests import play
from tests.battles.forms import Tab, as_quoted
from tests.play import take_back
from tests.tracks.states import finish


@pytest.fixture
def locust(game):
    """A force's only unit, in the shop for two tracks, with a wounded pilot."""
    force = play.field_force(game, game.player, units=["Locust LCT-1V"])
    locust = play.unit(force, "Locust")
    play.fight(game, force, {locust: UnitReport(damage="destroyed", wounds=3)})
    do_work(game.player.call(), force=force, orders={f"repair-{locust.pk}": None})
    return play.fresh(locust)


def test_one_track_passes_unpaid(game, locust):
    before = play.purse(locust.force)
    with pytest.raises(Forbidden):
        stand_down(game.rival.call(), force=locust.force)
    entry = as_quoted(stand_down, game.player, force=locust.force)
    assert (play.fresh(locust).downtime, play.fresh(locust.crew).wounds, play.purse(locust.force)) == (1, 1, before)
    take_back(game.player, entry)
    assert (play.fresh(locust).downtime, play.fresh(locust.crew).wounds) == (2, 3)


def test_two_open_pages_let_one_track_pass(game, locust):
    first, second = (Tab(game.player, locust.force.url("stand_down")) for _ in range(2))
    first.commit()
    assert (second.send().reply.status_code, play.fresh(locust).downtime) == (200, 1)


def test_with_tracks_off_home_offers_it(game, locust):
    change_settings(game.gm.call(), tracks_on=False)
    assert locust.force.url("stand_down") in game.player.client.get(game.campaign.path).text
    assert stand_down(game.player.call(), force=locust.force).page == locust.force.path


def test_the_page_serves_until_something_can_fight(game, locust):
    for _ in range(2):
        Tab(game.player, locust.force.url("stand_down")).commit()
    assert "can fight" in Tab(game.player, locust.force.url("stand_down")).refused("__all__")


def test_a_ship_does_not_keep_a_force_from_standing_down(game, locust):
    play.give(game, locust.force, "Leopard (2537)")
    stand_down(game.player.call(), force=locust.force)
    assert play.fresh(locust).downtime == 1


@pytest.mark.parametrize("climbs_out", [True, False])
def test_no_force_rests_by_keeping_its_pilots_from_a_sound_unit(game, locust, climbs_out):
    play.give(game, locust.force, "Wasp WSP-1A", crewed=False)
    if climbs_out:
        assign_crew(game.player.call(), unit=locust, crew=None)
    with pytest.raises(Refusal, match="Wasp WSP-1A can fight"):
        stand_down(game.player.call(), force=locust.force)


def test_it_is_no_way_out_of_a_forced_sale(game, locust):
    play.give(game, locust.force, "Wasp WSP-1A", damage="crippled")
    play.fund(game, locust.force, debt=50)
    with pytest.raises(Refusal, match="must sell"):
        stand_down(game.player.call(), force=locust.force)


def test_a_force_that_has_taken_a_track_can_wait_for_a_unit_to_fight_it(game, locust):
    force, wasp = locust.force, play.give(game, locust.force, "Wasp WSP-1A")
    battle = play.take(game, force)
    sell_units(game.player.call(), force=force, units=[wasp])
    for _ in range(2):
        stand_down(game.player.call(), force=force)
    finish(game, force)
    assert play.fresh(battle).status == "settled"
