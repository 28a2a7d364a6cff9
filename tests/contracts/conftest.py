from datetime import timedelta

import pytest
from django.utils import timezone

from tests.cast import Cast
from tests.contracts.deal import Deal, company


@pytest.fixture
def economy():
    """Parametrize it for a Chaos Campaign."""
    return "fortune"


@pytest.fixture
def cast(db, economy):
    return Cast(economy=economy)


@pytest.fixture
def wolves(game):
    return company(game, game.player, "Wolves")


@pytest.fixture
def hawks(game):
    return company(game, game.rival, "Hawks")


@pytest.fixture
def bears(game):
    return company(game, game.partner, "Bears", ["Atlas AS7-D"])


@pytest.fixture
def deal(game, wolves, hawks):
    return Deal(game, wolves, hawks)


@pytest.fixture
def wait(monkeypatch):
    """Puts the clock forward."""

    def forward(minutes):
        before = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: before() + timedelta(minutes=minutes))

    return forward
