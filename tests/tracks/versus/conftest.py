import pytest

from tests.scenes import stage
from tests.tracks.versus import duel


@pytest.fixture
def hawks(game, force):
    return stage("hawks", lambda: duel.rivals(game))


@pytest.fixture
def facing(game, force, hawks):
    """The battle, before either side has deployed. Each force has 700 WP left."""
    return stage("facing", lambda: duel.face(game, duel.buy(game, force), hawks))


@pytest.fixture
def fighting(game, facing):
    """A Marauder and a Griffin against a Warhammer and a Jenner."""
    return stage("fighting", lambda: duel.deploy_both(game, facing))
