"""A unit's diagram with its marks, as plain data for `sheets/_diagram.html`."""

from dataclasses import dataclass, replace
from enum import StrEnum

from campaigns.sheets.drawing.geometry import WIDTH, Box, below, bounds, path, placed
from campaigns.sheets.drawing.outlines import Plate, drawing_of
from campaigns.sheets.drawing.pips import pips_in, troopers_in
from rules.names import upper_first
from rules.sheets import reading
from rules.sheets.layout import Form, Layout, Location
from rules.sheets.state import Marks

# Without pips a drawing is this much less tall, which leaves every location 44 units each way.
SQUASH = 0.74


class Condition(StrEnum):
    """Each has a shape of its own: a full plate, a part-filled one, a dashed outline, and a cross."""

    INTACT = "intact"
    DAMAGED = "damaged"
    BREACHED = "breached"
    GONE = "gone"


@dataclass(frozen=True, kw_only=True)
class Part:
    """One face of a location. `armor` and `structure` are what is left. A rear face shares its front's structure."""

    key: str
    location: str
    rear: bool
    name: str
    short: str
    armor: int
    full_armor: int
    structure: int
    full_structure: int
    condition: Condition
    # SVG paths: its shape, as much of it as stands for the armor left, and a cross if it is gone.
    outline: str
    level: str
    cross: str
    # The box around its shape, and the point on which its words are centered.
    x: int
    y: int
    width: int
    height: int
    text_x: int
    text_y: int
    # With pips, a path of those that are left and one of those that are lost.
    pips_left: str = ""
    pips_lost: str = ""

    @property
    def points(self) -> str:
        """Its main figure: armor, or for a platoon its troopers."""
        return f"{self.structure} of {self.full_structure}" if self.location == "troopers" else str(self.armor)

    @property
    def inner(self) -> str:
        return "" if self.rear or self.location == "troopers" else str(self.structure)

    @property
    def description(self) -> str:
        if self.condition == Condition.GONE:
            return f"{self.name}: destroyed"
        if self.location == "troopers":
            return f"{self.structure} of {self.full_structure} troopers"
        armor = f"{self.name}: armor {self.armor} of {self.full_armor}"
        return armor if self.rear else f"{armor}, structure {self.structure} of {self.full_structure}"


@dataclass(frozen=True)
class Diagram:
    width: int
    height: int
    trim: str
    parts: list[Part]
    pips: bool

    @property
    def description(self) -> str:
        return ". ".join(part.description for part in self.parts)


def _cross(box: Box) -> str:
    first, second, third, fourth = box.corners
    return path((first, third), (second, fourth))


def _part(layout: Layout, marks: Marks, location: Location, face: str, plate: Plate) -> Part:
    rear, full = face != location.key, location.faces[face]
    armor, structure = reading.armor_left(layout, marks, face), reading.structure_left(layout, marks, location.key)
    if reading.gone(layout, marks, location.key):
        condition, armor, structure = Condition.GONE, 0, 0
    elif layout.form == Form.INFANTRY:
        condition = Condition.DAMAGED if structure < location.structure else Condition.INTACT
    elif (full and not armor) or (structure < location.structure and not rear):
        condition = Condition.BREACHED
    else:
        condition = Condition.DAMAGED if armor < full else Condition.INTACT
    box = bounds(plate.outline)
    share = structure / location.structure if layout.form == Form.INFANTRY else armor / (full or 1)
    return Part(
        key=face,
        location=location.key,
        rear=rear,
        name=upper_first(location.name) + ", rear" * rear,
        short=f"{location.short} rear" if rear else "#" * location.short.isdigit() + location.short,
        armor=armor,
        full_armor=full,
        structure=structure,
        full_structure=location.structure,
        condition=condition,
        outline=path(plate.outline),
        level=path(below(plate.outline, box.bottom - share * box.height)) if 0 < share < 1 else "",
        cross=_cross(plate.area) if condition == Condition.GONE else "",
        x=round(box.left),
        y=round(box.top),
        width=round(box.width),
        height=round(box.height),
        text_x=round(plate.area.middle),
        text_y=round((plate.area.top + plate.area.bottom) / 2),
    )


def _with_pips(part: Part, area: Box) -> Part:
    armor_lost, structure_lost = part.full_armor - part.armor, part.full_structure - part.structure
    if part.location == "troopers":
        pips = troopers_in(area, part.full_structure, lost=structure_lost)
    else:
        structure = 0 if part.rear else part.full_structure
        pips = pips_in(area, part.full_armor, structure, armor_lost=armor_lost, structure_lost=structure_lost)
    return replace(part, pips_lost=pips.lost, pips_left=pips.left, text_y=round(area.top + 10))


def diagram_of(layout: Layout, marks: Marks, *, pips: bool = False) -> Diagram:
    """With `pips` it has a mark for each point, as on paper. Without, it has numbers, and is small enough to send
    after every hit."""
    drawing, squash = drawing_of(layout), 1 if pips else SQUASH
    parts = []
    for face, plate in drawing.plates.items():
        part = _part(layout, marks, layout.locations[face.removesuffix("_rear")], face, plate.placed(squash=squash))
        parts.append(_with_pips(part, plate.area) if pips else part)
    trim = path(*(placed(shape, squash=squash) for shape in drawing.trim))
    return Diagram(WIDTH, round(drawing.height * squash), trim, parts, pips)
