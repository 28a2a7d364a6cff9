"""A 'Mech's heat, and the heat scale."""

import math

from rules.sheets import reading
from rules.sheets.layout import Layout, System
from rules.sheets.state import Mode, Sheet, State
from rules.sheets.tables import highest
from rules.units import Kind
from rules.working import Worked

MOVEMENT = {5: 1, 10: 2, 15: 3, 20: 4, 25: 5}
TO_HIT = {8: 1, 13: 2, 17: 3, 24: 4}
# The rolls that avoid each. No roll reaches 13.
CERTAIN = 13
SHUTDOWN = {14: 4, 18: 6, 22: 8, 26: 10, 30: CERTAIN}
AMMUNITION = {19: 4, 23: 6, 28: 8}
# Wounds a turn, once life support is hit.
LIFE_SUPPORT = {15: 1, 26: 2}
TSM_FROM = 9
MOST_FROM_OUTSIDE = 15
MOST_FROM_WATER = 6
STEALTH_ARMOR = 10
FOR_AN_ENGINE_HIT = 5

_WORDS = (
    {step: f"−{mp} walking MP" for step, mp in MOVEMENT.items()},
    {step: f"+{modifier} to hit" for step, modifier in TO_HIT.items()},
    {step: "Shutdown" if roll == CERTAIN else f"Shutdown, avoid on {roll}+" for step, roll in SHUTDOWN.items()},
    {step: f"Ammunition explosion, avoid on {roll}+" for step, roll in AMMUNITION.items()},
)
# What starts at each level of heat, in rising order.
SCALE = dict(sorted(pair for row in _WORDS for pair in row.items()))


def effects(heat: int) -> list[str]:
    return [row[max(reached)] for row in _WORDS if (reached := [step for step in row if step <= heat])]


def tsm_active(layout: Layout, sheet: Sheet) -> bool:
    return sheet.heat >= TSM_FROM and bool(layout.flagged("tsm"))


def cooling(layout: Layout, sheet: Sheet) -> int:
    broken = sum(2 if "double" in sink.flags else 1 for sink in reading.lost(layout, sheet.marks, "heat-sink"))
    return max(layout.cooling - broken, 0)


def movement_heat(layout: Layout, mode: Mode | None, hexes: int) -> int:
    xxl = layout.engine == "xxl"
    if mode == Mode.JUMP:
        improved = any("improved" in jet.flags and "prototype" not in jet.flags for jet in layout.flagged("jump-jet"))
        return max(math.ceil(hexes / 2) if improved else hexes, 3) * (2 if xxl else 1)
    if mode not in (Mode.WALK, Mode.RUN) or not layout.nuclear:
        return 0
    return ((4, 6) if xxl else (1, 2))[mode == Mode.RUN]


def heat_after(layout: Layout, sheet: Sheet) -> Worked:
    """The heat at the end of this turn, as things stand."""
    worked = Worked("Heat")
    if layout.kind != Kind.MECH:
        return worked
    running = layout.nuclear and State.SHUTDOWN not in sheet.states
    sources = {
        "From last turn": sheet.heat,
        "Movement": movement_heat(layout, sheet.mode, sheet.hexes) + sheet.extra_heat,
        "Weapons": sum(layout.items[key].heat * fired.shots for key, fired in sheet.fired.items()),
        "Engine hits": FOR_AN_ENGINE_HIT * reading.hits_on(layout, sheet.marks, System.ENGINE) * running,
        "Stealth armor": STEALTH_ARMOR * (State.STEALTH in sheet.states),
        "From outside": min(sheet.outside_heat, MOST_FROM_OUTSIDE),
    }
    for label, amount in sources.items():
        worked = worked.plus(label, amount) if amount else worked
    sinks = cooling(layout, sheet) + min(sheet.states.get(State.SUBMERGED, 0), MOST_FROM_WATER)
    return worked.plus(f"Heat sinks, which can shed {sinks}", -min(sinks, sum(sources.values())))


def to_hit_modifier(heat: int) -> int:
    return highest(TO_HIT, heat)
