import pytest

from campaigns.battles.deployment import deploy
from campaigns.battles.report import UnitReport
from campaigns.core.approvals import approve
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.house_rules import set_house_rules
from campaigns.roster.corrections import correct_unit
from campaigns.tracks.authoring import write_track
from campaigns.tracks.buying import buy_track, take_refit_track
from rules.refusal import Refusal
from tests import play
from tests.battles.forms import Tab, as_quoted
from tests.play import take_back
from tests.tracks.states import break_even, current, finish, position


@pytest.fixture
def route(game, force):
    """A penniless force that may not borrow, with a wounded Griffin pilot and a way to refit."""
    last = play.track(game, "Last", opening=False)
    played = play.track(game, "Played", opening=False, rewards=(201, 301, 1), bonuses=(40, 90, 90), leads_to=[last])
    skipped = play.track(game, "Skipped", opening=False, leads_to=[played])
    break_even(game, force, {play.unit(force, "Griffin"): UnitReport(wounds=3)}, leads_to=[skipped])
    return {"force": force, "skipped": skipped, "track": played}


def next_again(game, force):
    (last,) = position(game, force).next_tracks
    return {"force": force, "skipped": last, "track": last}


@pytest.mark.parametrize(
    ("options", "met", "wp"), [([], [], 0), ([1], [0], 100), ([], [0, 1], 251), ([0, 1, 2], [0, 1, 2], 381)]
)
def test_the_first_richest_option_is_forced_and_unpaid_and_the_rewards_are_halved(game, force, route, options, met, wp):
    as_quoted(take_refit_track, game.player, **route, options=options)
    assert (play.purse(force), current(force).chosen) == ((0, 0, 0), sorted({1, *options}))
    finish(game, force, met=met)
    assert play.purse(force) == (wp, 0, 0)


def test_the_skipped_track_passes_for_the_shop_and_the_wounded(game, force, route):
    marauder, griffin = play.unit(force, "Marauder"), play.unit(force, "Griffin")
    correct_unit(game.gm.call(), unit=marauder, downtime=2, kills=0, reason="For the test")
    entry = take_refit_track(game.player.call(), **route)
    assert (play.fresh(marauder).downtime, play.fresh(griffin.crew).wounds) == (1, 1)
    take_back(game.player, entry)
    assert (play.fresh(marauder).downtime, play.fresh(griffin.crew).wounds) == (2, 3)
    assert position(game, force).stuck


def test_a_force_that_can_pay_or_borrow_gets_no_free_track(game, force):
    track = play.track(game)
    play.fund(game, force, wp=0)
    with pytest.raises(Refusal, match="can pay or borrow"):
        take_refit_track(game.player.call(), force=force, skipped=track, track=track)


def test_money_kept_as_sp_or_cbills_earns_no_free_track(game, force, route):
    play.fund(game, force, sp=100, cbills=500_000)
    with pytest.raises(Refusal, match="can pay for one of its next tracks"):
        take_refit_track(game.player.call(), **route)


def test_it_plays_a_successor_of_one_of_its_next_tracks(game, route):
    with pytest.raises(Refusal, match="does not follow"):
        take_refit_track(game.player.call(), **route | {"track": route["skipped"]})
    with pytest.raises(Refusal, match="not one of the next tracks"):
        take_refit_track(game.player.call(), **route | {"skipped": route["track"]})
    with pytest.raises(Forbidden):
        take_refit_track(game.rival.call(), **route)


def test_a_free_track_is_not_a_track_on_debt(game, force, route):
    take_refit_track(game.player.call(), **route)
    finish(game, force)
    buy_track(game.player.call(), force=force, track=next_again(game, force)["track"])
    assert play.purse(force) == (0, 0, 300)


@pytest.fixture
def stuck_again(game, force, route):
    """After a refit and another loan, facing a track with no successor."""
    take_refit_track(game.player.call(), **route)
    finish(game, force)
    break_even(game, force, leads_to=[play.track(game, "The End", opening=False)])
    return next_again(game, force)


def test_a_second_refit_needs_the_gms_word(game, force, stuck_again):
    as_quoted(take_refit_track, game.player, **stuck_again)
    assert position(game, force).current is None
    as_quoted(approve, game.gm, approval=play.waiting(force))
    assert (str(current(force)), current(force).funding) == ("The End", "refit")


def test_the_gms_word_is_checked_against_the_force_and_the_track_as_they_now_are(game, force, stuck_again):
    take_refit_track(game.player.call(), **stuck_again)
    track = stuck_again["track"]
    edit = write_track(game.gm.call(), track=track, terms=track.terms() | {"opposing_percent": 200})
    with pytest.raises(Conflict, match="have changed"):
        approve(game.gm.call(), approval=play.waiting(force))
    take_back(game.gm, edit)
    play.fund(game, force, wp=300)
    with pytest.raises(Refusal, match="last resort"):
        approve(game.gm.call(), approval=play.waiting(force))


def test_a_track_paid_in_full_earns_another_refit(game, force, stuck_again):
    play.fund(game, force, wp=300)
    play.fight(game, force, cost=300)
    break_even(game, force, leads_to=[stuck_again["track"]])
    take_refit_track(game.player.call(), **stuck_again)
    assert current(force).refit


def test_the_page_offers_only_the_other_options(game, force, route):
    path = f"{force.url('force_tracks')}{route['skipped'].pk}/refit/{route['track'].pk}/"
    assert path in game.player.client.get(force.url("force_tracks")).text
    tab = Tab(game.player, path)
    assert "Ends at 0 to 251 WP" in tab.text
    assert "valid choice" in tab.fill(options=[0, 1]).refused("options")
    assert tab["options"] == "0"
    assert "Forced, unpaid" in game.player.client.get(tab.commit().reply.url).text
    assert current(force).chosen == [0, 1]


def test_the_pages_tell_a_house_rules_share_and_crippling_damage(game, force, route):
    set_house_rules(game.gm.call(), figures={"track.refit_reward_share": "0.3", "crippling.limbs": "4"})
    assert "for 30% of the rewards" in game.player.client.get(force.url("force_tracks")).text
    assert take_refit_track(game.player.call(), **route).summary.endswith("for 30% of its rewards")
    battle = current(force).battle
    deploy(game.player.call(), battle=battle, units=[play.unit(force, "Marauder")])
    report = game.player.client.get(battle.url("report")).text
    for words in ("of which a refit pays 30%", "2 engine hits,", "in 4 of its limbs", "over 50% of its structure"):
        assert words in report
