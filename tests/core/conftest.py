import pytest

from campaigns.core.force_actions import found_force
from campaigns.core.models import Force
from campaigns.market.searches import ask_for_equipment
from tests import play
from tests.cast import Cast


@pytest.fixture
def elsewhere(game):
    """Another campaign, whose player has founded `elsewhere.force`."""
    other = Cast(prefix="other_")
    entry = found_force(other.player.call(), name="Outsiders", faction="mercenary", formation="lance")
    other.force = Force.objects.get(pk=entry.answer["id"])
    return other


@pytest.fixture
def asked(game, force):
    """The player's request for an availability roll, which waits for the GM."""
    ask_for_equipment(game.player.call(), force=force, sought="item", name="Laser AMS")
    return play.waiting(force)
