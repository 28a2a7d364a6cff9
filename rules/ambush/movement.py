"""What a move costs."""

from collections.abc import Iterable
from enum import StrEnum

from rules.refusal import Refusal
from rules.ruleset import Figure, Ruleset
from rules.working import Worked


class Mover(StrEnum):
    SOLDIER = "soldier"
    WALKER = "walker"
    SMALL_VEHICLE = "small_vehicle"
    LARGE_VEHICLE = "large_vehicle"
    HOVERER = "hoverer"


HEXES = {
    "clear": "Road or clear",
    "sand": "Sand",
    "cover": "Cover",
    "rough": "Rough",
    "brush": "Brush",
    "woods": "Woods",
    "crater": "Crater",
    "rubble": "Rubble",
    "stream": "Stream",
    "river": "River",
    "bridge": "Bridge",
    "ford": "Ford",
    "interior": "Interior",
}
# These add to the cost of the hex beyond.
HEXSIDES = {"aperture": "Aperture", "embankment": "Embankment, going up", "crest": "Crest", "wall": "Wall"}
OTHERS = {
    "elevation_change": "Sheer change of elevation",
    "stance_change": "Stance change",
    "in_or_out_of_vehicle": "In or out of a vehicle",
    "stairs": "Up or down stairs",
}
STEPS = HEXES | HEXSIDES | OTHERS
CAUTIONS = {
    "stream": "Unsafe without armor or a suit: no crouching or lying prone, and the wounded or incapacitated drown.",
    "bridge": "Enter a bridge only by the hexside at its end.",
}


def step_cost(rules: Ruleset, mover: Mover, step: str, *, tracked: bool = False) -> Figure | None:
    """None where the chart bars the way."""
    on_legs = mover in (Mover.SOLDIER, Mover.WALKER)
    figure = rules.figures.get(f"ambush.move.{'soldier' if on_legs else 'vehicle'}.{step}")
    if mover == Mover.HOVERER and step in HEXES:
        return None if step in ("rubble", "interior") else rules["ambush.move.any_hex.hoverer"]
    if mover == Mover.WALKER and step in HEXES and figure is not None:
        return rules["ambush.move.any_hex.walker"]
    if step == "wall" and not on_legs and (not tracked or mover == Mover.HOVERER):
        return None
    return None if (mover, step) == (Mover.LARGE_VEHICLE, "woods") else figure


def movement_cost(rules: Ruleset, mover: Mover, steps: Iterable[tuple[str, int]], *, tracked: bool = False) -> Worked:
    """`steps` are kinds of hex, hexside or effort, each with how many times."""
    worked = Worked("Movement points")
    for step, times in (each for each in steps if each[1]):
        figure = step_cost(rules, mover, step, tracked=tracked)
        if figure is None:
            why = " Only tracked vehicles cross a wall." * (step == "wall")
            raise Refusal(f"{STEPS[step]}: the chart bars that to a {mover.replace('_', ' ')}.{why}", field=step)
        label = STEPS[step] if times == 1 else f"{STEPS[step]}: {times} × {figure}"
        worked = worked.plus(label, times * figure.value, figure.mark)
        if step in CAUTIONS and (step != "stream" or mover == Mover.SOLDIER):
            worked = worked.note(CAUTIONS[step], figure.mark)
    return worked
