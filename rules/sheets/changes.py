"""Two sets of marks on one sheet, compared."""

from collections.abc import Iterator

from rules.names import upper_first
from rules.sheets import pencil, reading
from rules.sheets.layout import Layout, Location
from rules.sheets.state import Marks


def _in_location(layout: Layout, location: Location, old: Marks, new: Marks) -> Iterator[str]:
    key = location.key
    if reading.gone(layout, new, key):
        yield from ["destroyed"] * (not reading.gone(layout, old, key))
        return
    figures = [
        ("armor" if face == key else "rear armor", *(reading.armor_left(layout, each, face) for each in (old, new)))
        for face in location.faces
    ]
    figures.append(("structure", *(reading.structure_left(layout, each, key) for each in (old, new))))
    figures += [
        (each.name, *(reading.shots_left(layout, marks, each) for marks in (old, new)))
        for each in layout.bins
        if each.location == key
    ]
    yield from (f"{name} {now} (was {was})" for name, was, now in figures if was != now)
    for slot in location.slots:
        if (hit := reading.slot_hit(new, slot)) != reading.slot_hit(old, slot):
            yield f"{slot.name} {'hit' if hit else 'no longer hit'}"


def between(layout: Layout, old: Marks, new: Marks) -> list[str]:
    """A sentence for each location that differs, and for each of a vehicle's faults."""
    lines = [
        f"{location.name}: {', '.join(parts)}"
        for location in layout.locations.values()
        if (parts := list(_in_location(layout, location, old, new)))
    ]
    for key in pencil.possible_faults(layout):
        name, was, now = pencil.fault_name(layout, key), old.faults.get(key, 0), new.faults.get(key, 0)
        if was != now:
            lines.append(
                f"{name}: {now} (was {was})" if key in pencil.COUNTED_FAULTS else name if now else f"cleared: {name}"
            )
    return [f"{upper_first(line)}." for line in lines]


def _counts(marks: Marks) -> tuple[dict[str, int], ...]:
    return marks.armor, marks.structure, marks.slots, marks.spent, marks.faults


def combined(one: Marks, other: Marks) -> Marks:
    """The worse of the two in every box."""
    pairs = zip(_counts(one), _counts(other), strict=True)
    return Marks(1, *({key: max(a.get(key, 0), b.get(key, 0)) for key in a | b} for a, b in pairs))
