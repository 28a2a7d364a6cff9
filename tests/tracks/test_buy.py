import pytest

from campaigns.battles.models import Battle
from campaigns.battles.report import UnitReport
from campaigns.core.campaign_actions import change_settings
from campaigns.core.errors import Conflict, Forbidden, PriceChanged
from campaigns.tracks.authoring import write_track
from campaigns.tracks.buying import buy_track
from campaigns.tracks.models import Purchase
from rules.refusal import Refusal
from tests import play
from tests.battles.forms import Tab, as_quoted
from tests.play import take_back
from tests.tracks.states import current, finish, position


def page_of(force, track):
    return f"{force.url('force_tracks')}{track.pk}/"


def test_a_track_costs_its_price_and_undo_gives_it_back(game, force):
    track = play.track(game)
    entry = as_quoted(buy_track, game.player, force=force, track=track)
    assert (play.purse(force), current(force).funding) == ((700, 0, 0), "paid")
    take_back(game.player, entry)
    assert (play.purse(force), Battle.objects.count()) == ((1000, 0, 0), 0)
    assert position(game, force).next_tracks == [track]


@pytest.mark.parametrize(
    ("held", "left"),
    [
        ({"wp": 300}, (0, 0, 0)),
        # At half an SP for each WP, 100 SP make up the missing 200 WP.
        ({"wp": 100, "sp": 130}, (0, 30, 0)),
        ({"wp": 101, "sp": 130}, (1, 30, 0)),
        ({"wp": 100, "sp": 40, "cbills": 605_000}, (0, 0, 5000)),
    ],
)
def test_a_short_warchest_is_made_up_by_converting(game, force, held, left):
    play.fund(game, force, **held)
    as_quoted(buy_track, game.player, force=force, track=play.track(game))
    force = play.fresh(force)
    assert (force.wp, force.sp, force.cbills, force.debt, current(force).funding) == (*left, 0, "paid")


@pytest.mark.parametrize(("wp", "best", "worst"), [(1001, 1151, 651), (100, 250, -250)])
def test_the_best_and_worst_case_are_what_the_battle_comes_to(game, force, wp, best, worst):
    play.fund(game, force, wp=wp)
    track = play.track(game, bonuses=(50, -100, 999))
    entry = buy_track(game.player.call(), force=force, track=track, options=[0, 1])
    assert [working.value for working in entry.worked] == [best, worst]
    for met, expected in (([0, 1], best), ([], worst)):
        settled = finish(game, force, met=met)
        assert play.fresh(force).wp - play.fresh(force).debt == expected
        take_back(game.gm, settled)


def test_a_charge_leaves_the_warchest_when_no_objective_is_met(game, force):
    play.take(game, force, options=[0], bonuses=(-100,))
    finish(game, force)
    assert play.purse(force) == (600, 0, 0)


@pytest.mark.parametrize(("met", "wp"), [([], 670), ([0], 920)])
def test_the_house_rule_pays_bonuses_only_with_an_objective_but_always_charges(game, force, met, wp):
    change_settings(game.gm.call(), bonus_needs_objective=True)
    play.take(game, force, options=[0, 1], bonuses=(50, -30))
    finish(game, force, met=met)
    assert play.purse(force) == (wp, 0, 0)


@pytest.mark.parametrize(("when_bought", "wp"), [(False, 750), (True, 700)])
def test_a_bought_track_keeps_the_house_rules_of_its_day(game, force, when_bought, wp):
    change_settings(game.gm.call(), name="Renamed", bonus_needs_objective=when_bought)
    play.take(game, force, options=[0], bonuses=(50,))
    change_settings(game.gm.call(), bonus_needs_objective=not when_bought)
    finish(game, force)
    assert play.purse(force) == (wp, 0, 0)


def test_a_bought_track_keeps_its_terms_after_an_edit(game, force):
    battle = play.take(game, force, name="Old", options=[0], bonuses=(50,), realm="periphery")
    track = current(force).track
    edits = {"name": "New", "share_percent": 10, "realm": "", "options": [], "objectives": track.objectives[:1]}
    write_track(game.gm.call(), track=track, terms=track.terms() | edits)
    assert "Objective 2" in game.player.client.get(battle.path).text
    finish(game, force, met=[0, 1])
    assert (play.purse(force), play.fresh(force).realm) == ((1250, 0, 0), "periphery")


@pytest.mark.parametrize("edit", [{"cost": 301}, {"opposing_percent": 300}, {"special_rules": "No weapons."}])
def test_an_edit_while_the_page_is_open_asks_again(game, force, edit):
    track = play.track(game)
    shown = buy_track.preview(game.player.call(), force=force, track=track).price
    write_track(game.gm.call(), track=track, terms=track.terms() | edit, opening=True)
    with pytest.raises(PriceChanged):
        buy_track(game.player.call(shown=shown), force=force, track=track)


def test_only_a_next_track_is_for_sale_and_one_at_a_time(game, force):
    first = play.track(game)
    second = play.track(game, opening=False, follows=[first])
    with pytest.raises(Refusal, match="not one of the next tracks"):
        buy_track(game.player.call(), force=force, track=second)
    with pytest.raises(Refusal, match="no such option"):
        buy_track(game.player.call(), force=force, track=first, options=[0])
    buy_track(game.player.call(), force=force, track=first)
    with pytest.raises(Conflict, match="already taken"):
        buy_track(game.player.call(), force=force, track=second)
    finish(game, force)
    assert position(game, force).next_tracks == [second]


def test_a_force_with_only_a_ship_to_field_buys_no_track(game):
    force = play.field_force(game, game.player, units=["Locust LCT-1V", "Leopard (2537)"])
    play.fight(game, force, {play.unit(force, "Locust"): UnitReport(damage="crippled")})
    with pytest.raises(Refusal, match="nothing to field"):
        play.take(game, force)


def test_only_its_own_players_buy_for_a_force(game, force):
    track = play.track(game)
    for person, status in ((game.rival, 403), (game.spectator, 403), (game.stranger, 404)):
        with pytest.raises(Forbidden):
            buy_track(person.call(), force=force, track=track)
        assert person.client.post(page_of(force, track)).status_code == status


def test_the_page_shows_the_bill_and_charges_once(game, force):
    tab = Tab(game.player, page_of(force, play.track(game, bonuses=(50, -100))))
    assert "Ends at 700 to 1,200 WP" in tab.text
    assert "valid choice" in tab.fill(options=[1, 7]).refused("options")
    assert tab["options"] == "1"
    assert "Ends at 600 to 1,100 WP" in tab.send().text
    assert not Purchase.objects.exists()
    assert tab.send().reply.status_code == tab.send().reply.status_code == 302
    assert (play.purse(force), Purchase.objects.get().chosen) == ((700, 0, 0), [1])
