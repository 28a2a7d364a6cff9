"""A record sheet's marks, from and to a `.mul`'s locations and slots."""

from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element, SubElement

from campaigns.formats import force_lists as filed
from campaigns.formats.armament import bin_of
from rules.builds.slots import read_line
from rules.sheets import pencil, reading
from rules.sheets.layout import Form, Item, Layout, Location, Slot
from rules.sheets.state import Fault, Marks
from rules.units import Kind

_MECH = ("hd", "ct", "rt", "lt", "ra", "la", "rl", "ll")
# The locations in the order of their numbers in the file.
_ORDER = {
    Form.BIPED: _MECH,
    Form.QUAD: _MECH,
    Form.GROUND: ("body", "front", "right", "left", "rear", "turret", "turret_2"),
    Form.VTOL: ("body", "front", "right", "left", "rear", "rotor", "turret"),
}
# The file gives only the sum of these penalties.
_PENALTIES = {Fault.MOTIVE_HEAVY: 3, Fault.MOTIVE_MODERATE: 2, Fault.MOTIVE_MINOR: 1}
_CRITICALS = {"sensors": Fault.SENSORS, "engine": Fault.ENGINE, "turret": Fault.TURRET_LOCK}


def _stabilizer(location: str) -> str:
    return Fault.FLIGHT_STABILIZER.value if location == "rotor" else f"stabilizer:{location}"


def _fit(layout: Layout, line: filed.Slot, slot: Slot) -> int:
    """A 'Mech's slots go by number. A vehicle's numbers vary with MegaMek's version, so its names come first. A bin
    may have been loaded with another munition."""
    named, item = read_line(line.name).item, layout.items.get(slot.item)
    same = akin = False
    if named and item:
        same = named.id == item.id
        akin = bool(item.family) and (named.family, named.is_ammunition) == (item.family, item.is_bin)
    there = slot.number == line.index and (line.shots is None or bool(item and item.shots))
    if layout.kind == Kind.MECH:
        return 4 * there or 2 * same + akin
    return 4 * same + 2 * akin + (there and (same or akin or not named))


def _paired(layout: Layout, location: Location, listed: list[filed.Slot]) -> Iterator[tuple[Slot, filed.Slot]]:
    free = list(location.slots)
    for line in listed:
        fit = partial(_fit, layout, line)
        if (best := max(free, key=fit, default=None)) and fit(best):
            free.remove(best)
            yield best, line


def _spent(item: Item, munition: str, left: int) -> int:
    """A bin that was loaded with heavier rounds is as empty, by share, as the sheet's own."""
    loaded = None if munition == item.id else bin_of(munition)
    full = loaded.shots / loaded.tons * item.tons if loaded else 0
    return item.shots - (round(left * item.shots / full) if full else left)


def _read_location(layout: Layout, location: Location, found: filed.Location, marks: Marks) -> None:
    for (face, full), left in zip(location.faces.items(), (found.armor, found.rear), strict=False):
        marks.armor[face] = 0 if left is None else full - left
    left = 0 if found.gone else found.structure
    marks.structure[location.key] = 0 if left is None else location.structure - left
    marks.faults[_stabilizer(location.key)] = int(found.stabilizer_hit)
    # Older files list a vehicle's bins twice, the second time with no slot.
    numbered = any(line.index and line.shots is not None for line in found.slots)
    listed = [line for line in found.slots if line.name != "Empty" and (line.index or not numbered)]
    for slot, line in _paired(layout, location, listed):
        # The slots of a lost limb are listed as missing, which its loss already says.
        if line.hit or (line.lost and left != 0):
            marks.slots[slot.key] = slot.takes
        if line.shots is not None and slot.item:
            marks.spent[slot.item] = _spent(layout.items[slot.item], line.name, line.shots)


def marks_in(state: filed.State, layout: Layout) -> Marks | None:
    """None for troops, whose losses are counted."""
    if layout.form not in _ORDER or state.emplacement:
        return None
    marks = Marks()
    for index, key in enumerate(_ORDER[layout.form]):
        if key in layout.locations and (found := state.named.get(key) or state.locations.get(index)):
            _read_location(layout, layout.locations[key], found, marks)
    marks.faults.update({fault.value: state.criticals.get(name, 0) for name, fault in _CRITICALS.items()})
    marks.faults[Fault.MP_LOST.value], penalty = state.motive_damage, state.motive_penalty
    for fault, points in _PENALTIES.items():
        if penalty >= points:
            marks.faults[fault.value], penalty = 1, penalty - points
    if "turret" in layout.locations and state.criticals.get("engine"):
        marks.faults[Fault.TURRET_LOCK.value] = 1
    return pencil.kept(layout, pencil.within(layout, marks))


def _lines(layout: Layout, location: Location, marks: Marks) -> Iterator[Element]:
    for face in location.faces:
        if face in marks.armor:
            side = {} if face == location.key else {"type": "Rear"}
            yield Element("armor", {"points": str(reading.armor_left(layout, marks, face)), **side})
    if location.key in marks.structure:
        yield Element("armor", points=str(reading.structure_left(layout, marks, location.key)), type="Internal")
    if _stabilizer(location.key) in marks.faults:
        yield Element("stabilizer", isHit="true")
    for slot in location.slots:
        item, hit = layout.items.get(slot.item), reading.slot_hit(marks, slot)
        if hit or slot.key in marks.spent:
            name = "System" if slot.system else item.id if item else slot.name
            line = {"index": str(slot.number), "type": name}
            line |= {"shots": str(reading.shots_left(layout, marks, item))} if item and item.is_bin else {}
            yield Element("slot", line | ({"isHit": "true", "isDestroyed": "true"} if hit else {}))


def _write_faults(entity: Element, layout: Layout, marks: Marks) -> None:
    faults = marks.faults
    slowed = layout.walk if Fault.IMMOBILE in faults else faults.get(Fault.MP_LOST, 0)
    penalty = sum(points for fault, points in _PENALTIES.items() if fault in faults)
    if slowed or penalty:
        SubElement(entity, "motive", damage=str(slowed), penalty=str(penalty))
    if Fault.TURRET_LOCK in faults:
        SubElement(entity, "turretlock", direction="0")
    hits = {"sensors": str(faults[Fault.SENSORS])} if Fault.SENSORS in faults else {}
    if hits := hits | ({"engine": "hit"} if Fault.ENGINE in faults else {}):
        SubElement(entity, "tcriticals", hits)


def write_marks(entity: Element, layout: Layout, marks: Marks) -> None:
    _write_faults(entity, layout, marks)
    for index, key in enumerate(_ORDER.get(layout.form, ())):
        if reading.gone(layout, marks, key):
            SubElement(entity, "location", index=str(index), isDestroyed="true")
        elif key in layout.locations and (lines := list(_lines(layout, layout.locations[key], marks))):
            SubElement(entity, "location", index=str(index)).extend(lines)
