"""Writing a figure straight onto a sheet, and making marks from elsewhere fit one."""

from collections.abc import Callable, Mapping

from rules.chaos.crews import DEADLY_WOUNDS
from rules.refusal import Refusal
from rules.sheets import heat, reading
from rules.sheets.acts import Set
from rules.sheets.draft import Draft, put
from rules.sheets.layout import Form, Layout
from rules.sheets.state import Fault, Marks, Sheet, State
from rules.sheets.vehicles import SENSOR_HITS_TO_BLIND
from rules.units import Kind

MOST_HEAT = 99
MOST_STUNNED = 9
# The others are either there or not.
COUNTED_FAULTS = (Fault.MP_LOST.value, Fault.SENSORS.value)
FAULT_NAMES = {
    Fault.SENSORS: "sensor hits",
    Fault.ENGINE: "engine hit",
    Fault.FUEL: "fuel tank exploded",
    Fault.TURRET_LOCK: "turret locked",
    Fault.FLIGHT_STABILIZER: "flight stabilizer hit",
    Fault.MOTIVE_MINOR: "minor motive damage",
    Fault.MOTIVE_MODERATE: "moderate motive damage",
    Fault.MOTIVE_HEAVY: "heavy motive damage",
    Fault.MP_LOST: "cruising MP lost",
    Fault.IMMOBILE: "immobilized",
}


def fault_name(layout: Layout, key: str) -> str:
    _, _, location = key.partition(":")
    return f"{layout.locations[location].name} stabilizer hit" if location else FAULT_NAMES[Fault(key)]


def possible_faults(layout: Layout) -> dict[str, int]:
    """The most of each that this unit can have."""
    if layout.kind != Kind.VEHICLE:
        return {}
    motive = (Fault.MOTIVE_MINOR, Fault.MOTIVE_MODERATE, Fault.MOTIVE_HEAVY)
    once = [
        *((Fault.FLIGHT_STABILIZER,) if layout.form == Form.VTOL else motive),
        *(Fault.IMMOBILE, Fault.ENGINE),
        *[Fault.FUEL] * (not layout.nuclear),
        *[Fault.TURRET_LOCK] * ("turret" in layout.locations),
        *(f"stabilizer:{each.location}" for each in layout.weapons if each.location != "body"),
    ]
    return {Fault.MP_LOST.value: layout.walk, Fault.SENSORS.value: SENSOR_HITS_TO_BLIND} | {str(key): 1 for key in once}


def possible_states(layout: Layout) -> dict[str, int]:
    jams = {f"jam:{weapon.key}": 1 for weapon in layout.weapons}
    if layout.kind == Kind.MECH:
        once: dict[str, int] = dict.fromkeys((State.PRONE, State.SHUTDOWN, State.STEALTH), 1)
        return {**jams, **once, State.UNCONSCIOUS: 2, State.SUBMERGED: heat.MOST_FROM_WATER}
    if layout.kind == Kind.VEHICLE:
        second = State.COPILOT if layout.form == Form.VTOL else State.COMMANDER
        once = dict.fromkeys((State.DRIVER, second, State.CREW_KILLED, State.TURRET_JAM), 1)
        return {**jams, **once, State.STUNNED: MOST_STUNNED, State.STUNNED_NEXT: MOST_STUNNED}
    return {}


def _faces(layout: Layout) -> dict[str, int]:
    return {face: points for each in layout.locations.values() for face, points in each.faces.items()}


def _structures(layout: Layout) -> dict[str, int]:
    return {key: each.structure for key, each in layout.locations.items()}


def _slots(layout: Layout) -> dict[str, int]:
    return {key: slot.takes for key, slot in layout.slots.items()}


def _loads(layout: Layout) -> dict[str, int]:
    return {key: item.shots for key, item in layout.items.items()}


_MOST: dict[str, Callable[[Layout], Mapping[str, int]]] = {
    "armor": _faces,
    "structure": _structures,
    "slot": _slots,
    "shots": _loads,
    "fault": possible_faults,
    "state": possible_states,
    "heat": lambda layout: {"": MOST_HEAT * (layout.kind == Kind.MECH)},
    "wounds": lambda layout: {"": DEADLY_WOUNDS * (layout.kind == Kind.MECH)},
}


def _wipe_what_is_gone(draft: Draft) -> None:
    for key in list(draft.marks.structure):
        if draft.gone(key):
            draft.wipe(draft.layout.locations[key])


def write(draft: Draft, act: Set) -> None:
    layout, marks = draft.layout, draft.marks
    most = _MOST[act.what](layout).get(act.at, 0) if act.what in _MOST else 0
    if not most:
        raise Refusal("This sheet has no such box.", field="at")
    if act.value > most:
        raise Refusal(f"Enter a number from 0 to {most}.", field="value")
    if act.what in ("heat", "wounds"):
        return draft.change(**{act.what: act.value})
    if act.what == "state":
        return put(draft.states, act.at, act.value)
    location = act.at.removesuffix("_rear") if act.what == "armor" else ""
    if act.what == "structure":
        location = next((key for key, each in layout.locations.items() if each.carries == act.at), "")
    if act.value and location and draft.gone(location):
        raise Refusal(f"The {layout.locations[location].name} is destroyed. Give it structure first.", field="value")
    left = {"armor": marks.armor, "structure": marks.structure, "shots": marks.spent}
    if act.what in left:
        put(left[act.what], act.at, most - act.value)
    else:
        put(marks.slots if act.what == "slot" else marks.faults, act.at, act.value)
    _wipe_what_is_gone(draft)
    return draft.change(before=None)


def within(layout: Layout, marks: Marks) -> Marks:
    """As much of these marks as the sheet has room for, with each lost location lost whole."""

    def capped(counts: Mapping[str, int], most: Mapping[str, int]) -> dict[str, int]:
        return {key: kept for key, value in counts.items() if (kept := min(value, most.get(key, 0))) > 0}

    if not (marks.damaged or marks.spent):
        return marks
    fitting = Marks(
        armor=capped(marks.armor, _faces(layout)),
        structure=capped(marks.structure, _structures(layout)),
        slots=capped(marks.slots, _slots(layout)),
        spent=capped(marks.spent, _loads(layout)),
        faults=capped(marks.faults, possible_faults(layout)),
    )
    _wipe_what_is_gone(draft := Draft(layout, Sheet(fitting), ""))
    return draft.marks


def kept(layout: Layout, marks: Marks) -> Marks:
    """As a unit takes them home: a bin that was lost is empty too, and stays so when it is repaired. One-shot
    launchers are reloaded, which costs nothing."""
    marks = within(layout, marks)
    spent = {each.key: used for each in layout.bins if (used := each.shots - reading.shots_left(layout, marks, each))}
    return Marks(1, marks.armor, marks.structure, marks.slots, spent, marks.faults)
