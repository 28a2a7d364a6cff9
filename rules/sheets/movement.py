"""The movement that a unit has left, and what its piloting or driving rolls need."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from rules.sheets import heat, reading
from rules.sheets.layout import Form, Layout, System
from rules.sheets.state import Fault, Marks, Sheet, State
from rules.sheets.tables import highest
from rules.units import Kind
from rules.working import Worked

LEG_ACTUATORS = (System.UPPER_LEG, System.LOWER_LEG, System.FOOT)
FOR_A_LOST_LEG = 5
_DRIVING = {
    Fault.MOTIVE_MINOR: ("Minor motive damage", 1),
    Fault.MOTIVE_MODERATE: ("Moderate motive damage", 2),
    Fault.MOTIVE_HEAVY: ("Heavy motive damage", 3),
    Fault.FLIGHT_STABILIZER: ("Flight stabilizer hit", 3),
}


class Movement(NamedTuple):
    walk: int
    run: int
    jump: int
    # Running with MASC or a supercharger, or 0.
    boosted: int = 0


def legs_left(layout: Layout, marks: Marks) -> list[str]:
    return [leg for leg in layout.legs if not reading.gone(layout, marks, leg)]


def leg_damage(layout: Layout, marks: Marks) -> tuple[int, int]:
    """In the legs that it still has: the hips that are hit, and the actuators that are hit below a sound hip."""
    legs = legs_left(layout, marks)
    sound = [leg for leg in legs if not reading.hits_on(layout, marks, System.HIP, leg)]
    actuators = sum(reading.hits_on(layout, marks, each, leg) for leg in sound for each in LEG_ACTUATORS)
    return len(legs) - len(sound), actuators


def _limping(layout: Layout, marks: Marks) -> bool:
    return layout.kind == Kind.MECH and len(legs_left(layout, marks)) * 2 <= len(layout.legs)


def _mech_walk(layout: Layout, marks: Marks) -> int:
    legs = len(legs_left(layout, marks))
    hips, actuators = leg_damage(layout, marks)
    if legs * 2 < len(layout.legs) or hips == legs or reading.gyro_destroyed(layout, marks):
        return 0
    if _limping(layout, marks):
        return min(layout.walk, 1)
    return max(math.ceil((layout.walk - (len(layout.legs) - legs)) / 2**hips) - actuators, 0)


def after_damage(layout: Layout, marks: Marks) -> tuple[int, int]:
    """Walking and jumping MP, before heat and the state of the crew."""
    if reading.knocked_out(layout, marks) or Fault.IMMOBILE in marks.faults or Fault.ENGINE in marks.faults:
        return 0, 0
    jump = max(layout.jump - len(reading.lost(layout, marks, "jump-jet")), 0)
    if layout.kind != Kind.MECH:
        return max(layout.walk - marks.faults.get(Fault.MP_LOST, 0), 0), jump
    stands = len(legs_left(layout, marks)) * 2 >= len(layout.legs) and not reading.gyro_destroyed(layout, marks)
    return _mech_walk(layout, marks), jump if stands else 0


def movement(layout: Layout, sheet: Sheet) -> Movement:
    if State.SHUTDOWN in sheet.states or State.UNCONSCIOUS in sheet.states or reading.crew_dead(sheet):
        return Movement(0, 0, 0)
    walk, jump = after_damage(layout, sheet.marks)
    limping = _limping(layout, sheet.marks)
    myomer = 2 if walk and not limping and heat.tsm_active(layout, sheet) else 0
    walk = max(walk + myomer - highest(heat.MOVEMENT, sheet.heat), 0)
    if limping or State.STUNNED in sheet.states or Fault.FLIGHT_STABILIZER in sheet.marks.faults:
        return Movement(walk, walk, jump)
    boosters = min(len(reading.working(layout, sheet.marks, "speed-booster")), 2)
    return Movement(walk, math.ceil(walk * 1.5), jump, math.ceil(walk * (1.5 + boosters / 2)) if boosters else 0)


def _piloting_modifiers(layout: Layout, marks: Marks) -> Iterator[tuple[str, int]]:
    quad, missing = layout.form == Form.QUAD, len(layout.legs) - len(legs_left(layout, marks))
    hips, actuators = leg_damage(layout, marks)
    steps = (0, 1, 3, 6) if layout.gyro == "heavy_duty" else (0, 3, 6, 6)
    yield "Gyro", steps[min(reading.hits_on(layout, marks, System.GYRO), 3)]
    yield "Lost legs", FOR_A_LOST_LEG * max(missing - quad, 0)
    yield "Hips", 2 * hips
    yield "Leg actuators", actuators
    yield "Four legs", -2 * (quad and not missing)
    yield "Small cockpit", int(layout.small_cockpit)


def _driving_modifiers(sheet: Sheet) -> Iterator[tuple[str, int]]:
    yield from (each for fault, each in _DRIVING.items() if fault in sheet.marks.faults)
    yield "Driver hit", 2 * (State.DRIVER in sheet.states)
    yield "Commander hit", int(State.COMMANDER in sheet.states)


def piloting_target(layout: Layout, sheet: Sheet, modifier: int = 0) -> Worked:
    """`modifier` is for what called for this roll."""
    mech = layout.kind == Kind.MECH
    worked = Worked("Piloting roll" if mech else "Driving roll").plus("Skill", sheet.piloting)
    lasting = _piloting_modifiers(layout, sheet.marks) if mech else _driving_modifiers(sheet)
    for label, amount in (*lasting, ("This roll", modifier)):
        worked = worked.plus(label, amount) if amount else worked
    return worked
