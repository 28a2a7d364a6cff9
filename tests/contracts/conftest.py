from copy import deepcopy
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from tests.contracts.deal import Deal, company, two_companies
from tests.scenes import stage


@pytest.fixture(scope="module")
def economy(request):
    """Parametrize it indirectly for a Chaos Campaign."""
    return getattr(request, "param", "fortune")


@pytest.fixture(scope="module")
def founded(economy, django_db_setup, django_db_blocker):
    """Made once for a module, in a transaction around those of its tests."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield stage(("two companies", economy), lambda: two_companies(economy))
        transaction.set_rollback(True)


@pytest.fixture
def start(founded, db):
    return deepcopy(founded)


@pytest.fixture
def cast(start):
    return start[0]


@pytest.fixture
def wolves(game, start):
    return start[1]


@pytest.fixture
def hawks(game, start):
    return start[2]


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
