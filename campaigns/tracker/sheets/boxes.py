"""What each box of a sheet that a pencil can change is called."""

from functools import lru_cache

from rules.names import name_of, upper_first
from rules.sheets import pencil
from rules.sheets.layout import Form, Layout
from rules.sheets.state import State
from rules.units import Kind

_STATES: dict[str, str] = {
    State.DRIVER: "Driver hit",
    State.COMMANDER: "Commander hit",
    State.COPILOT: "Copilot hit",
    State.SHUTDOWN: "Shut down",
    State.STEALTH: "Stealth armor on",
    State.STUNNED_NEXT: "Stunned next turn",
    State.SUBMERGED: "Cooling from water",
    State.TURRET_JAM: "Turret jammed",
}


def _state_name(layout: Layout, key: str) -> str:
    if weapon := layout.items.get(key.removeprefix("jam:")):
        return f"{weapon.name}, {layout.locations[weapon.location].short}, jammed"
    return _STATES.get(key, name_of(key))


@lru_cache(maxsize=200)
def boxes_of(layout: Layout) -> dict[tuple[str, str], str]:
    """By the `what` and `at` of a `Set`."""
    boxes = {("heat", ""): "Heat", ("wounds", ""): "Wounds"} if layout.kind == Kind.MECH else {}
    for place in (each for each in layout.locations.values() if each.structure):
        name = upper_first(place.name)
        for face in (face for face, full in place.faces.items() if full):
            boxes["armor", face] = f"{name}: {'rear ' * (face != place.key)}armor left"
        boxes["structure", place.key] = f"{name}{': structure' * (layout.form != Form.INFANTRY)} left"
    for each in layout.bins:
        boxes["shots", each.key] = f"{each.name}, {layout.locations[each.location].short}: shots left"
    boxes |= {("fault", key): upper_first(pencil.fault_name(layout, key)) for key in pencil.possible_faults(layout)}
    boxes |= {("state", key): _state_name(layout, key) for key in pencil.possible_states(layout)}
    for key, slot in layout.slots.items():
        boxes["slot", key] = f"{slot.name}, {layout.locations[slot.location].short} {slot.number}: critical hits"
    return boxes
