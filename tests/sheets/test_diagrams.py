import re
from itertools import pairwise

import pytest

from campaigns.sheets.drawing.diagram import diagram_of
from campaigns.sheets.drawing.outlines import drawing_of
from rules.sheets import play
from rules.sheets.acts import Hit
from rules.sheets.printed import layout_of, troop_layout
from rules.sheets.state import Marks, Sheet
from tests import builds

FORTRESS = dict.fromkeys(builds.TANK.armor, 120) | {"turret_2": 60}
LAYOUTS = {
    **{name: layout_of(getattr(builds, name)) for name in ("ATLAS", "LOCUST", "QUAD", "TANK", "VTOL", "HOVER")},
    "two turrets": layout_of(builds.altered(builds.TANK, armor=FORTRESS)),
    "chin turret": layout_of(builds.altered(builds.VTOL, armor=builds.VTOL.armor | {"turret": 8})),
    "squad": troop_layout("battle_armor", 6, 18),
    "platoon": troop_layout("infantry", 28),
}


def inside(x, y, shape):
    edges = pairwise((*shape, shape[0]))
    return sum((y1 > y) != (y2 > y) and x < x1 + (x2 - x1) * (y - y1) / (y2 - y1) for (x1, y1), (x2, y2) in edges) % 2


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_point_has_a_pip_within_its_plate_and_each_plate_fits_a_finger(name):
    layout = LAYOUTS[name]
    plates, parts = drawing_of(layout).plates, diagram_of(layout, Marks(), pips=True).parts
    points = sum(sum(each.faces.values()) + each.structure for each in layout.locations.values())
    assert sum(part.pips_left.count("z") for part in parts) == points * (2 if name == "platoon" else 1)
    for part in parts:
        x = y = 0
        for across, down in re.findall(r"m(\S+) ([-\d.]+)", part.pips_left):
            x, y = x + float(across), y + float(down)
            assert inside(x, y, plates[part.key].outline), (part.key, x, y)
    assert min(min(part.width, part.height) for part in diagram_of(layout, Marks()).parts) >= 44


def test_each_condition_has_its_own_shape():
    layout, sheet = LAYOUTS["ATLAS"], Sheet()
    for location, damage in (("la", 34 + 17 + 5), ("rt", 32 + 4)):
        sheet = play.apply(layout, sheet, Hit(location, damage), location)
    parts = {part.key: part for part in diagram_of(layout, sheet.marks, pips=True).parts}
    shown = {
        key: (part.condition, bool(part.level), bool(part.cross), part.pips_lost.count("z"))
        for key, part in parts.items()
        if key in ("la", "lt", "rt", "rt_rear")
    }
    assert shown == {
        "la": ("gone", False, True, 51),
        "lt": ("damaged", True, False, 5),
        "rt": ("breached", False, False, 36),
        "rt_rear": ("intact", False, False, 0),
    }
    assert parts["rt"].description == "Right torso: armor 0 of 32, structure 17 of 21"
