import pytest

from campaigns.core.errors import PriceChanged
from campaigns.market.searches import buy_rolls
from campaigns.roster.purse import convert
from campaigns.roster.selectors import roster_of
from rules.refusal import Refusal
from tests.play import field_force, fresh, fund, give, purse
from tests.roster.building import batter
from tests.roster.checks import Form, proven, refused

TO_SP, TO_WP = {"source": "wp", "target": "sp"}, {"source": "sp", "target": "wp"}


def test_the_sources_company_gets_450_sp_for_100_wp(game):
    force = field_force(game, game.player, units=["Wasp"] * 4 + ["Raven RVN-3L"] * 6 + ["Jenner IIC"] * 2)
    rating = roster_of(game.campaign.rules, force).rating
    assert (rating.size.value, rating.technology.value, rating.letter) == (3, 83, "B")
    proven(game, game.player, convert, force=force, amount=100, **TO_SP)
    assert purse(force) == (900, 450, 0)


def test_only_what_is_needed_is_taken(game, force):
    convert(game.player.call(), force=force, amount=101, **TO_SP)
    assert purse(force) == (900, 50, 0)
    proven(game, game.player, convert, force=force, amount=3, source="sp", target="cbills")
    proven(game, game.player, convert, force=force, amount=19_999, source="cbills", target="sp")
    assert (purse(force), fresh(force).cbills) == ((900, 48, 0), 20_000)


def test_sp_go_back_at_the_highest_rate_ever_paid(game, force):
    platoon = give(game, force, "Foot Platoon (Rifle)")
    convert(game.player.call(), force=force, amount=925, **TO_SP)
    batter(game, platoon, remove=True)
    convert(game.player.call(), force=force, amount=925, **TO_WP)
    assert purse(force) == (1000, 0, 0)


def test_a_bill_converts_the_fewest_wp_and_sets_the_highest_rate_too(game, force):
    fund(game, force, wp=1000, sp=4)
    clan = give(game, force, "Jenner IIC")
    proven(game, game.player, buy_rolls, force=force)
    assert purse(force) == (1000 - 36, 1, 0)
    batter(game, clan, remove=True)
    refused("at least 2 SP", game.player, convert, force=force, amount=1, **TO_WP)


@pytest.mark.parametrize(
    ("cbills", "wp_left", "cbills_left"),
    [(2_246_667, 1_500, 1_496_667), (505_000, 1_450, 5_000), (9_999, 1_350, 9_999)],
)
def test_a_bill_takes_cbills_before_wp(game, force, cbills, wp_left, cbills_left):
    fund(game, force, wp=1_500, cbills=cbills)
    proven(game, game.player, buy_rolls, force=force)
    assert (purse(force), fresh(force).cbills) == ((wp_left, 0, 0), cbills_left)


def test_a_bill_beyond_wp_and_cbills_together_names_both(game, force):
    fund(game, force, wp=10, cbills=100_000)
    refused("can raise only 15, even with all its 10 WP and 100,000 C-bills", game.player, buy_rolls, force=force)


def test_conversions_that_cannot_be_made(game, force):
    refused("only 1,000 WP", game.player, convert, force=force, amount=1001, **TO_SP)
    refused("at least 2 WP", game.player, convert, force=force, amount=1, **TO_SP)
    refused("only through SP", game.player, convert, force=force, amount=10, source="wp", target="cbills")


def test_in_debt_everything_goes_toward_the_debt(game, force):
    fund(game, force, sp=100, debt=150)
    refused("only toward WP", game.player, convert, force=force, amount=10, source="sp", target="cbills")
    proven(game, game.player, convert, force=force, amount=100, **TO_WP)
    assert purse(force) == (50, 0, 0)


def test_partners_cannot_both_spend_the_last_sp(game, shared_force):
    fund(game, shared_force, sp=75)
    shown = buy_rolls.preview(game.partner.call(), force=fresh(shared_force)).price
    buy_rolls(game.player.call(), force=shared_force)
    with pytest.raises(Refusal, match="can raise only 0"):
        buy_rolls(game.partner.call(shown=shown), force=shared_force)
    fund(game, shared_force, wp=1000)
    with pytest.raises(PriceChanged):
        buy_rolls(game.partner.call(shown=shown), force=shared_force)


def test_the_conversion_page(game, force):
    form = Form(game.player, force, "convert").rejects("amount", amount="", way="sp-wp")
    form.rejects("amount", amount="1.5m").send(amount="1,000")
    assert (form.send_again().status_code, purse(force)) == (302, (0, 500, 0))
