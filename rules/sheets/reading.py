"""What is left of a unit, read off its marks."""

from rules.chaos.crews import DEADLY_WOUNDS
from rules.chaos.crippling import ENGINE_HITS_TO_STOP
from rules.sheets.layout import Item, Layout, Slot, System
from rules.sheets.state import Fault, Marks, Sheet, State
from rules.units import Kind


def armor_left(layout: Layout, marks: Marks, face: str) -> int:
    return layout.locations[face.removesuffix("_rear")].faces[face] - marks.armor.get(face, 0)


def structure_left(layout: Layout, marks: Marks, location: str) -> int:
    return layout.locations[location].structure - marks.structure.get(location, 0)


def gone(layout: Layout, marks: Marks, location: str) -> bool:
    return location in marks.structure and marks.structure[location] >= layout.locations[location].structure


def slot_hit(marks: Marks, slot: Slot) -> bool:
    return marks.slots.get(slot.key, 0) >= (slot.takes or 1)


def slot_out(layout: Layout, marks: Marks, slot: Slot) -> bool:
    """Hit, or lost with its location."""
    return slot_hit(marks, slot) or gone(layout, marks, slot.location)


def open_slots(layout: Layout, marks: Marks, location: str) -> list[Slot]:
    """Those that can still take a critical hit."""
    return [slot for slot in layout.locations[location].slots if slot.takes and not slot_hit(marks, slot)]


def works(layout: Layout, marks: Marks, item: Item) -> bool:
    return not any(slot_out(layout, marks, layout.slots[key]) for key in item.slots)


def working(layout: Layout, marks: Marks, flag: str) -> list[Item]:
    return [item for item in layout.flagged(flag) if works(layout, marks, item)]


def lost(layout: Layout, marks: Marks, flag: str) -> list[Item]:
    return [item for item in layout.flagged(flag) if not works(layout, marks, item)]


def shots_left(layout: Layout, marks: Marks, item: Item) -> int:
    """In a bin or a one-shot launcher."""
    return item.shots - marks.spent.get(item.key, 0) if works(layout, marks, item) else 0


def explosion_of(layout: Layout, marks: Marks, item: Item) -> int:
    """What a critical hit on it would do. A location that has just been destroyed can still blow up."""
    if "explosive" not in item.flags or any(slot_hit(marks, layout.slots[key]) for key in item.slots):
        return 0
    return item.explosion * (item.shots - marks.spent.get(item.key, 0) if item.is_bin else 1)


def hits_on(layout: Layout, marks: Marks, system: System, location: str = "") -> int:
    slots = layout.systems[system]
    return sum(slot_out(layout, marks, slot) for slot in slots if location in ("", slot.location))


def gyro_destroyed(layout: Layout, marks: Marks) -> bool:
    return hits_on(layout, marks, System.GYRO) >= 2 + (layout.gyro == "heavy_duty")


def destroyed(layout: Layout, marks: Marks) -> bool:
    """Nothing more can happen to it that matters."""
    if layout.kind == Kind.MECH:
        return gone(layout, marks, "ct")
    if layout.kind == Kind.VEHICLE:
        return Fault.FUEL in marks.faults or any(gone(layout, marks, key) for key in marks.structure if key != "rotor")
    return all(gone(layout, marks, key) for key in layout.locations)


def knocked_out(layout: Layout, marks: Marks) -> bool:
    """Out of the game, whatever the state of its crew."""
    if destroyed(layout, marks) or gone(layout, marks, "hd") or gone(layout, marks, "rotor"):
        return True
    return hits_on(layout, marks, System.ENGINE) >= ENGINE_HITS_TO_STOP or bool(hits_on(layout, marks, System.COCKPIT))


def crew_dead(sheet: Sheet) -> bool:
    return sheet.wounds >= DEADLY_WOUNDS or State.CREW_KILLED in sheet.states


def firing_marks(sheet: Sheet) -> Marks:
    """Fire is simultaneous, so damage tells on a unit's own attacks only once the phase has ended."""
    return sheet.marks if sheet.before is None else sheet.before
