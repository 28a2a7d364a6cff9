"""Bids at the same moment, each on a connection of its own."""

from datetime import timedelta
from functools import partial
from threading import local

import pytest
from django.utils import timezone

from campaigns.battles.actions import agree_to_report, confirm_report
from campaigns.battles.report import Report
from campaigns.contracts.bidding import close_at_deadline, place_bid
from campaigns.core.errors import Conflict
from campaigns.core.models import Entry
from tests.contracts.deal import Deal, two_companies
from tests.core.clients import Bot
from tests.races import at_once, one_winner

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def start(db):
    """Committed, so that the other connections see it."""
    return two_companies("fortune")


def bidding(deal, who, amount):
    return partial(place_bid, who.person.call(), contract=deal.contract, force=who.force, amount=amount)


def test_simultaneous_last_bids_are_revealed_once(deal, wolves, hawks):
    entries = at_once(bidding(deal, wolves, 2000), bidding(deal, hawks, 1000))
    assert sorted(entry.revealed for entry in entries) == [False, True]
    assert (deal.roles, deal.contract.attacker_pay) == (["Hawks", "Wolves"], 1000)


def test_a_bid_against_the_deadline_counts_wholly_or_not_at_all(game, wolves, hawks, bears, monkeypatch):
    deal = Deal(game, wolves, hawks, bears, minutes=5)
    deal.bid(wolves, 2000), deal.bid(hawks, 3000)
    deadline, clock, real = deal.contract.deadline, local(), timezone.now
    monkeypatch.setattr(timezone, "now", lambda: getattr(clock, "now", None) or real())

    def at(moment, job):
        clock.now = moment
        return job()

    bid, closing = results = at_once(
        partial(at, deadline - timedelta(microseconds=1), bidding(deal, bears, 1000)),
        partial(at, deadline, partial(close_at_deadline, game.spectator.call(), contract=deal.contract)),
    )
    assert isinstance(one_winner(results), Conflict)
    assert list(Entry.objects.filter(revealed=True)) == [bid if isinstance(bid, Entry) else closing]
    assert deal.roles == (["Bears", "Wolves"] if isinstance(bid, Entry) else ["Wolves", "Hawks"])


def test_several_visitors_after_the_deadline_close_it_once(game, wolves, hawks, bears, wait):
    deal = Deal(game, wolves, hawks, bears, minutes=5)
    deal.bid(wolves, 2000), deal.bid(hawks, 3000)
    wait(6)
    replies = at_once(*(partial(Bot(who).get, f"contracts/{deal.pk}/") for who in (game.gm, game.rival, game.player)))
    assert [reply.json()["attacker_pay"] for reply in replies] == [2000] * 3
    assert Entry.objects.filter(kind="contract.deadline").count() == 1


def test_the_other_side_and_a_gm_settle_it_once(game, deal, wolves):
    deal.reach("battle")
    deal.file(wolves)
    battle = deal.contract.battle
    results = at_once(
        partial(agree_to_report, game.rival.call(), battle=battle),
        partial(confirm_report, game.gm.call(), battle=battle, report=Report("us", (0,))),
    )
    assert isinstance(one_winner(results), Conflict)
    assert wolves.now.cbills == 1_000_000 + 5_000_000 - 470_000 - 49_719 - 80_000
