"""The journal's and the ledger's pages."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.core.approvals import approve
from campaigns.core.campaign_actions import change_settings
from campaigns.core.models import Entry
from campaigns.core.selectors import spending_by_player
from campaigns.core.undo import undo
from campaigns.market.searches import buy_rolls
from tests import play
from tests.core.clients import buy_sp, latest
from tests.home.caching import nothing_kept


def look(game, which, **filters):
    reply = game.spectator.client.get(f"{game.campaign.path}{which}/", filters)
    assert reply.status_code == 200
    return reply.context


def rows(game, which, **filters):
    return list(look(game, which, **filters)["rows"])


def test_the_journal_by_force_person_and_words(game, force):
    other = play.field_force(game, game.rival, "Ō'Brien (100%)", play.LANCE[:1])
    mine, by_gm, theirs = buy_sp(game.player, force), buy_sp(game.gm, force), buy_sp(game.rival, other)
    undone = undo(game.gm.call(), entry_id=by_gm.pk, reason="Wrong purse")
    assert rows(game, "journal")[:4] == [undone, theirs, by_gm, mine]
    assert rows(game, "journal", force=force.pk)[:3] == [undone, by_gm, mine]
    assert rows(game, "journal", force=force.pk, member=game.player.member.pk, text="CONVERTED") == [mine]
    assert rows(game, "journal", text="wrong") == rows(game, "journal", topic="undo") == [undone]
    assert rows(game, "journal", text="ō'BRIEN (100%) converted") == [theirs]
    assert rows(game, "journal", text="%%") == rows(game, "journal", text="ō.*") == []
    assert rows(game, "ledger", text="ö") == []


def test_the_journal_by_topic_counts_an_answer_with_its_request(game, asked):
    request, answer = latest(game), approve(game.gm.call(), approval=asked)
    settings = change_settings(game.gm.call(), year=3070)
    assert rows(game, "journal", topic="dice") == [answer]
    assert rows(game, "journal", topic="market") == [answer, request]
    assert rows(game, "journal", topic="campaign")[0] == settings


def test_the_ledger_filters_and_totals(game, shared_force):
    buy_sp(game.player, shared_force, 200)
    buy_rolls(game.partner.call(), force=shared_force)

    def amounts(**filters):
        return [line.amount for line in rows(game, "ledger", **filters)]

    assert amounts(currency="sp") == [-75, 100]
    assert amounts(category="conversion", force=shared_force.pk) == [100, -200]
    assert amounts(member=game.partner.member.pk, currency="sp") == amounts(text="AVAILABILITY") == [-75]
    assert look(game, "ledger")["totals"] == [("WP", 800), ("SP", 25), ("CP", 73)]
    assert [spender.spent["sp"] for spender in spending_by_player(shared_force)] == [0, 75]
    undo(game.gm.call(), entry_id=latest(game).pk)
    assert [spender.spent["sp"] for spender in spending_by_player(shared_force)] == [0, 0]


@pytest.mark.parametrize("which", ["journal", "ledger"])
def test_a_bad_filter_is_named_and_shows_nothing_of_another_campaign(game, force, elsewhere, which):
    found = look(game, which, force=elsewhere.force.pk, member="x", text="a\0", page="9" * 5000)
    assert set(found["form"].errors) == {"force", "member", "text"}
    assert {row.campaign_id for row in found["rows"]} == {game.campaign.pk}


def test_pages_are_cut_and_take_no_more_queries_as_the_history_grows(game, force):
    def queries():
        counts = []
        for page in ("journal", "ledger", "people"):
            with nothing_kept(), CaptureQueriesContext(connection) as made:
                look(game, page)
            counts.append(len(made))
        return counts

    look(game, "journal")
    few = queries()
    game.admit("newcomer", "player", force)
    for _ in range(30):
        buy_sp(game.player, force, 2)
    assert queries() == few
    first, second = rows(game, "journal"), rows(game, "journal", page=2)
    assert (len(first), first + second) == (40, list(Entry.objects.all()))
