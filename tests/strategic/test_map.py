"""Each side wears its force's color and emblem, and the two never wear the same."""

import re

import pytest

from campaigns.core.force_actions import edit_force
from campaigns.core.insignia import COLORS, EMBLEMS
from campaigns.core.models import Force
from campaigns.strategic.display import SideInsignia, insignia_of_sides
from tests.strategic.war import War


def test_the_map_and_its_replay_are_in_the_forces_colors(game):
    war = War(game)
    war.begin()
    chosen = {("crimson", "wolf"), ("teal", "moon")}
    for force, (color, emblem) in zip(war.forces, chosen, strict=True):
        same = {"name": force.name, "formation": force.formation, "notes": ""}
        edit_force(game.gm.call(), force=force, color=color, emblem=emblem, **same)
    for path in (war.row.path, war.row.url("strategic_replay")):
        page = game.spectator.client.get(path).text
        assert set(re.findall(r'<use class="side hue-(\w+)" href="[^"]+#(\w+)"', page)) == chosen


@pytest.mark.parametrize(("color", "emblem"), list(zip(COLORS, EMBLEMS, strict=True)))
def test_of_two_that_look_alike_the_second_gives_way(color, emblem):
    worn = insignia_of_sides(Force(color=color, emblem=emblem), Force(color=color, emblem=emblem))
    assert worn[0] == SideInsignia(color, emblem)
    assert worn[1].color in set(COLORS) - {color}
    assert worn[1].emblem in set(EMBLEMS) - {emblem}
