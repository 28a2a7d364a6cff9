import json

import pytest

from tests.scenes import stage
from tests.transfer.moving import FROZEN
from tests.transfer.scene import play_scene


@pytest.fixture
def played(game):
    stage("for export", lambda: play_scene(game))
    return game


@pytest.fixture
def first_document():
    return json.loads(min(FROZEN.glob("*.json")).read_bytes())


@pytest.fixture
def document():
    """The newest frozen export."""
    return json.loads(max(FROZEN.glob("*.json")).read_bytes())
