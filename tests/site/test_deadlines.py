"""A contract and a strategic game share one alarm."""

import re
from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from campaigns.core.access import member_of
from campaigns.core.models import Entry
from campaigns.strategic.writer import GameWriter
from tests import play
from tests.api.bots import Caller
from tests.contracts.deal import Deal
from tests.strategic.war import War


@pytest.fixture
def look(game, monkeypatch):
    """A visit after so many hours. It gives the deadlines that have been acted on so far."""
    Deal(game, board=True, minutes=60)
    War(game, hours=24)
    start = timezone.now()

    def after(hours):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(hours=hours))
        member_of(game.spectator.user, game.campaign.pk)
        return list(Entry.objects.filter(actor="The clock").order_by("number").values_list("kind", flat=True))

    return after


def test_each_deadline_comes_in_its_turn(game, look):
    assert [look(0.5), look(2), look(23)] == [[], ["contract.deadline"], ["contract.deadline"]]
    assert look(25) == ["contract.deadline", "strategic.deadline"]
    assert play.fresh(game.campaign).wake_at is None


def test_a_request_that_dies_between_two_deadlines_loses_neither(look, monkeypatch):
    def die(*_):
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(GameWriter, "make_void", die)
        with pytest.raises(SystemExit):
            look(25)
    assert look(26) == ["contract.deadline", "strategic.deadline"]


def test_the_home_page_and_the_api_tell_each_steps_deadline(game, force):
    contract, war = Deal(game, board=True, minutes=60).contract, War(game, hours=24)
    due = sorted([contract.deadline, war.row.deadline])
    page = game.player.client.get(game.campaign.path).text
    assert sorted(map(datetime.fromisoformat, re.findall(r'Deadline: <time datetime="([^"]+)', page))) == due
    steps = Caller(game.player).rows("waiting/")
    assert sorted(datetime.fromisoformat(step["deadline"]) for step in steps if step["deadline"]) == due
