"""A force's page and its market page are read anew when they have changed, and only then."""

import re

from campaigns.core.action import action
from campaigns.core.approvals import decline
from campaigns.core.models import Category, Currency
from campaigns.core.undo import undo
from tests import play
from tests.core.clients import buy_sp, queries
from tests.home.caching import nothing_kept
from tests.market.offers import ask


def true_page(person, path):
    def read():
        return re.sub(r'value="\w{32,}"', "", person.client.get(path).text)

    kept = read()
    with nothing_kept():
        assert kept == read()
    return kept


@action("test.fee")
def pay_a_fee(op, *, force):
    op.post(force, Currency.WP, -123, Category.TRACK, "A fee")
    op.record("It paid a fee")


def test_spending_shows_even_if_no_row_has_changed(game, force):
    spent = '<td class="num">123</td>'
    assert spent not in true_page(game.player, force.path)
    entry = pay_a_fee(game.player.call(), force=force)
    assert spent in true_page(game.player, force.path)
    undo(game.gm.call(), entry_id=entry.pk)
    assert spent not in true_page(game.player, force.path)


def test_the_market_follows_a_request_its_answer_and_an_undo(game, force):
    market = force.url("market")
    assert "Waiting for a GM" not in true_page(game.player, market)
    ask(game.player, force)
    assert "Waiting for a GM" in true_page(game.player, market)
    entry = decline(game.gm.call(), approval=play.waiting(force), reason="Not on this world")
    assert "Not on this world" in true_page(game.player, market)
    undo(game.gm.call(), entry_id=entry.pk)
    assert "Not on this world" not in true_page(game.player, market)


def test_a_conversion_leaves_the_market_as_it_was_kept(game, force):
    market = force.url("market")
    buy_sp(game.player, force, 10)
    cold, warm = queries(game.player, market), queries(game.player, market)
    buy_sp(game.player, force, 10)
    assert queries(game.player, market) == warm < cold
