import pytest

from tests.roster.building import found
from tests.scenes import stage


@pytest.fixture
def new_force(game):
    """The player's mercenary force, with 73 CP and nothing built."""
    return stage("new force", lambda: found(game.player))
