"""A run of hits on a bare biped, with its working, for the calculator."""

from collections.abc import Iterable, Mapping

from rules.builds import locations as places
from rules.refusal import Refusal
from rules.sheets import play, reading
from rules.sheets.acts import Hit, Skip
from rules.sheets.layout import Form, Layout
from rules.sheets.printed import mech_location
from rules.sheets.state import Marks, Sheet, Side
from rules.working import Worked

LOCATIONS = tuple(key.lower() for key in places.MECH)
FACES = {key.lower(): key for key in places.MECH} | {f"{key.lower()}_rear": face for key, face in places.REAR.items()}


def bare_biped(tons: int, armor: Mapping[str, int]) -> Layout:
    """With no equipment, and so no critical hits. `armor` has the keys of `FACES`."""
    if not (structure := places.mech_structure(tons)):
        raise Refusal("A 'Mech weighs from 10 to 100 tons, in steps of 5.", field="tons")
    points = {FACES[face]: each for face, each in armor.items()}
    locations = (mech_location(key, each, points) for key, each in structure.items())
    return Layout(Form.BIPED, {location.key: location for location in locations}, tons=tons)


def after_hits(layout: Layout, hits: Iterable[Hit]) -> tuple[Marks, Worked]:
    sheet, worked = Sheet(), Worked("Damage dealt", "points")
    for hit in hits:
        sheet = play.apply(layout, sheet, hit, "hit")
        where = f"{layout.locations[hit.location].name}{', from the rear' * (hit.side == Side.REAR)}"
        # The pilot is no part of this sum.
        marked = [line for line in sheet.said if ":" in line or "goes with" in line] or ["Nothing is left to hit."]
        worked = worked.plus(f"To the {where}. {' '.join(marked)}", hit.damage)
        sheet = play.apply(layout, sheet, Skip(), "skip")
    return sheet.marks, worked


def points_left(layout: Layout, marks: Marks) -> tuple[dict[str, int], dict[str, int]]:
    """Armor by face, and structure by location."""
    armor = {face: reading.armor_left(layout, marks, face) for face in FACES}
    return armor, {key: reading.structure_left(layout, marks, key) for key in LOCATIONS}
