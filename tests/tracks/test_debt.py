import pytest

from campaigns.core.approvals import approve, decline
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.models import Approval
from campaigns.tracks.authoring import remove_track, write_track
from campaigns.tracks.buying import buy_track
from campaigns.tracks.models import Purchase
from rules.refusal import Refusal
from tests import play
from tests.battles.forms import Tab, as_quoted
from tests.play import take_back
from tests.tracks.states import break_even, current, finish


def test_a_borrower_pays_all_that_it_has_and_owes_the_rest(game, force):
    play.fund(game, force, wp=100, sp=20, cbills=105_000)
    entry = as_quoted(buy_track, game.player, force=force, track=play.track(game))
    # 20 SP and 10 more from the C-bills give 60 WP.
    assert (play.purse(force), play.fresh(force).cbills, current(force).funding) == ((0, 0, 140), 5000, "debt")
    take_back(game.player, entry)
    assert (play.purse(force), play.fresh(force).cbills) == ((100, 20, 0), 105_000)


@pytest.mark.parametrize(("met", "left"), [([], (0, 0, 250)), ([0], (0, 0, 50)), ([0, 1], (250, 0, 0))])
def test_earnings_repay_the_debt_first(game, force, met, left):
    play.fund(game, force, wp=50)
    play.take(game, force)
    finish(game, force, met=met)
    assert play.purse(force) == left


def test_nothing_more_is_taken_once_a_debt_is_repaid(game, force):
    play.fund(game, force, wp=100)
    for wp in (300, 500, 700):
        play.take(game, force)
        finish(game, force, met=[0, 1])
        assert play.purse(force) == (wp, 0, 0)


@pytest.mark.parametrize(("wp", "debt"), [(340, 60), (100, 300)])
def test_negative_earnings_empty_the_warchest_and_then_become_debt(game, force, wp, debt):
    play.fund(game, force, wp=wp)
    play.take(game, force, options=[0], bonuses=(-100,))
    finish(game, force)
    assert play.purse(force) == (0, 0, debt)


def test_no_force_borrows_twice_running_but_it_may_after_a_paid_track(game, force):
    break_even(game, force)
    with pytest.raises(Refusal, match="last track was on debt too"):
        play.take(game, force)
    play.fund(game, force, wp=300)
    play.take(game, force)
    finish(game, force)
    play.take(game, force)
    assert play.purse(force) == (0, 0, 300)


def test_the_page_says_that_it_is_a_loan(game, force):
    play.fund(game, force, wp=100)
    tab = Tab(game.player, f"{force.url('force_tracks')}{play.track(game).pk}/")
    assert "Take it on debt" in tab.text
    assert "At worst the force ends 200 WP in debt" in tab.text
    tab.commit()
    assert play.purse(force) == (0, 0, 200)


@pytest.fixture
def asked(game, shared_force):
    """The track that the player has asked to take on debt."""
    play.fund(game, shared_force, wp=100)
    track = play.track(game, bonuses=(50, -100))
    as_quoted(buy_track, game.player, force=shared_force, track=track, options=[0])
    return track


@pytest.mark.parametrize("who", ["partner", "gm"])
def test_a_shared_force_borrows_by_consent(game, force, asked, who):
    assert play.purse(force) == (100, 0, 0)
    for person in (game.player, game.rival):
        with pytest.raises(Forbidden):
            approve(person.call(), approval=play.waiting(force))
    as_quoted(approve, getattr(game, who), approval=play.waiting(force))
    assert (play.purse(force), current(force).chosen) == ((0, 0, 200), [0])


def test_a_shared_force_pays_without_asking(game, shared_force):
    buy_track(game.partner.call(), force=shared_force, track=play.track(game))
    assert play.purse(shared_force) == (700, 0, 0)


def test_consent_does_not_cover_a_larger_loan(game, force, asked):
    play.fund(game, force, wp=10)
    with pytest.raises(Conflict, match="price has changed"):
        approve(game.partner.call(), approval=play.waiting(force))


def test_consent_does_not_cover_options_that_have_moved(game, force, asked):
    write_track(game.gm.call(), track=asked, terms=asked.terms() | {"options": asked.options[::-1]}, opening=True)
    with pytest.raises(Conflict, match=r"terms of .* have changed"):
        approve(game.partner.call(), approval=play.waiting(force))
    assert not Purchase.objects.exists()


def test_a_request_for_a_removed_track_can_still_be_read_and_declined(game, force, asked):
    remove_track(game.gm.call(), track=asked)
    request = play.waiting(force)
    assert game.partner.client.get(request.path).status_code == 200
    with pytest.raises(Conflict, match="is gone"):
        approve(game.partner.call(), approval=request)
    decline(game.partner.call(), approval=request)
    assert play.fresh(request).status == "declined"


def test_the_request_lapses_when_another_track_is_taken(game, force, asked):
    entry = buy_track(game.partner.call(), force=force, track=play.track(game, cost=100))
    assert Approval.objects.get(kind="track.borrow").status == "lapsed"
    take_back(game.partner, entry)
    assert play.waiting(force).kind == "track.borrow"
