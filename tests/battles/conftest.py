import pytest

from tests.contracts.deal import Deal, company


@pytest.fixture
def wolves(game):
    return company(game, game.player, "Wolves")


@pytest.fixture
def hawks(game):
    return company(game, game.rival, "Hawks")


@pytest.fixture
def deal(game, wolves, hawks):
    """A contract in a Chaos Campaign, in which the Wolves attack."""
    return Deal(game, wolves, hawks)
