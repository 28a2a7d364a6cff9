import pytest

from tests.roster.building import found


@pytest.fixture
def new_force(game):
    """The player's mercenary force, with 73 CP and nothing built."""
    return found(game.player)
