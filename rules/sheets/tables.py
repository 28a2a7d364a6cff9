"""The tables that a sheet is played by. They are Total Warfare's, and no house rule changes them."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.sheets.layout import Form, Layout
from rules.sheets.state import Side, Table

# By size, the hits on each roll from 2 to 12.
_CLUSTER_ROWS = """
2: 1 1 1 1 1 1 2 2 2 2 2
3: 1 1 1 2 2 2 2 2 3 3 3
4: 1 2 2 2 2 3 3 3 3 4 4
5: 1 2 2 3 3 3 3 4 4 5 5
6: 2 2 3 3 4 4 4 5 5 6 6
7: 2 2 3 4 4 4 4 6 6 7 7
8: 2 3 3 4 4 5 5 6 7 8 8
9: 3 3 4 5 5 5 5 7 7 9 9
10: 3 3 4 6 6 6 6 8 8 10 10
11: 4 4 5 7 7 7 7 9 9 11 11
12: 4 4 5 8 8 8 8 10 10 12 12
13: 4 4 5 8 8 8 8 11 11 13 13
14: 5 5 6 9 9 9 9 11 11 14 14
15: 5 5 6 9 9 9 9 12 12 15 15
16: 5 5 7 10 10 10 10 13 13 16 16
17: 5 5 7 10 10 10 10 14 14 17 17
18: 6 6 8 11 11 11 11 14 14 18 18
19: 6 6 8 11 11 11 11 15 15 19 19
20: 6 6 9 12 12 12 12 16 16 20 20
21: 7 7 9 13 13 13 13 17 17 21 21
22: 7 7 9 14 14 14 14 18 18 22 22
23: 7 7 10 15 15 15 15 19 19 23 23
24: 8 8 10 16 16 16 16 20 20 24 24
25: 8 8 10 16 16 16 16 21 21 25 25
26: 9 9 11 17 17 17 17 21 21 26 26
27: 9 9 11 17 17 17 17 22 22 27 27
28: 9 9 11 17 17 17 17 23 23 28 28
29: 10 10 12 18 18 18 18 23 23 29 29
30: 10 10 12 18 18 18 18 24 24 30 30
40: 12 12 18 24 24 24 24 32 32 40 40
"""
CLUSTERS: dict[int, tuple[int, ...]] = {
    int(size): tuple(map(int, hits.split()))
    for size, hits in (row.split(":") for row in _CLUSTER_ROWS.strip().splitlines())
}


def cluster_hits(size: int, total: int) -> int:
    """`total` is the roll with its modifiers."""
    return CLUSTERS[size][min(max(total, 2), 12) - 2]


def _by_side(front: str, left: str, right: str, rear: str = "") -> dict[Side, list[str]]:
    return {side: row.split() for side, row in zip(Side, (front, left, right, rear or front), strict=True)}


_MECH_SHOT = _by_side(
    "ct ra ra rl rt ct lt ll la la hd", "lt ll la la ll lt ct rt ra rl hd", "rt rl ra ra rl rt ct lt la ll hd"
)
_MECH = {
    (Form.BIPED, Table.SHOT): _MECH_SHOT,
    (Form.QUAD, Table.SHOT): _MECH_SHOT,
    (Form.BIPED, Table.PUNCH): _by_side("la lt ct rt ra hd", "lt lt ct la la hd", "rt rt ct ra ra hd"),
    (Form.QUAD, Table.PUNCH): _by_side(
        "la lt ct rt ra hd", "lt lt ct la ll hd", "rt rt ct ra rl hd", "ll lt ct rt rl hd"
    ),
    (Form.BIPED, Table.KICK): _by_side("rl rl rl ll ll ll", "ll ll ll ll ll ll", "rl rl rl rl rl rl"),
    (Form.QUAD, Table.KICK): _by_side(
        "la la la ra ra ra", "ll ll ll la la la", "ra ra ra rl rl rl", "ll ll ll rl rl rl"
    ),
}
# The sides that a vehicle's 5 and 9 strike.
_BESIDE = {
    Side.FRONT: ("right", "left"),
    Side.REAR: ("left", "right"),
    Side.LEFT: ("front", "rear"),
    Side.RIGHT: ("front", "rear"),
}


class Struck(NamedTuple):
    location: str
    critical: bool = False
    motive: bool = False


def location_dice(layout: Layout, table: Table) -> int:
    return 1 if table != Table.SHOT and (layout.form, table) in _MECH else 2


def hit_location(layout: Layout, side: Side, total: int, table: Table = Table.SHOT) -> Struck:
    """For a 'Mech or a vehicle. A vehicle has no tables for punches and kicks."""
    if rows := _MECH.get((layout.form, table)):
        dice = location_dice(layout, table)
        return Struck(rows[side][total - dice], critical=dice == 2 and total == 2)
    flying = layout.form == Form.VTOL
    turret = "turret" if "turret" in layout.locations else "rotor" if flying else side.value
    others = dict(zip((5, 9), _BESIDE[side], strict=True))
    others |= {3: "rotor", 4: turret} if flying else {}
    others |= dict.fromkeys((10, 11, 12), "rotor" if flying else turret)
    critical = total in (2, 12) or (total == 8 and side in (Side.LEFT, Side.RIGHT))
    return Struck(others.get(total, side.value), critical, motive=not flying and total in (3, 4, 5, 9))


def highest(scale: Mapping[int, int], reached: int) -> int:
    """The figure of the highest step that is reached, or 0. Steps are in rising order."""
    return next((scale[step] for step in reversed(list(scale)) if reached >= step), 0)


CRITICAL_SLOTS = {8: 1, 10: 2, 12: 3}
# The roll that keeps a pilot conscious, by wounds.
CONSCIOUSNESS = {1: 3, 2: 5, 3: 7, 4: 10, 5: 11}
TARGET_MOVEMENT = {3: 1, 5: 2, 7: 3, 10: 4, 18: 5, 25: 6}
FALL_SIDES = (Side.FRONT, Side.RIGHT, Side.RIGHT, Side.REAR, Side.LEFT, Side.LEFT)

MOTIVE_BY_SIDE = {Side.FRONT: 0, Side.REAR: 1, Side.LEFT: 2, Side.RIGHT: 2}
MOTIVE_BY_TYPE = {"wheeled": 2, "hover": 3, "wige": 4}
_GROUND_CRITICALS = {
    "front": "driver weapon_jam stabilizer sensors commander weapon_lost crew_killed",
    "side": "cargo weapon_jam stunned stabilizer weapon_lost engine fuel",
    "rear": "weapon_jam cargo stabilizer weapon_lost engine ammunition fuel",
    "turret": "stabilizer turret_jam weapon_jam turret_lock weapon_lost ammunition turret_off",
}
_VTOL_CRITICALS = _GROUND_CRITICALS | {
    "front": "copilot weapon_jam stabilizer sensors pilot weapon_lost crew_killed",
    "side": "weapon_jam cargo stabilizer weapon_lost engine ammunition fuel",
    "rear": "cargo weapon_jam stabilizer weapon_lost sensors engine fuel",
    "rotor": "rotor_damage rotor_damage rotor_damage flight_stabilizer flight_stabilizer rotor_lost rotor_lost",
}


def vehicle_criticals(form: Form, location: str) -> list[str]:
    """The results for rolls of 6 to 12."""
    row = "side" if location in ("left", "right") else location.removesuffix("_2")
    return (_VTOL_CRITICALS if form == Form.VTOL else _GROUND_CRITICALS)[row].split()
