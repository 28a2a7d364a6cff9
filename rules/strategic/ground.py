"""A fight's home edges and mapsheets: who chooses them, and what was chosen."""

import math
from collections.abc import Sequence
from dataclasses import replace

from rules.names import count, listed
from rules.refusal import Refusal
from rules.strategic.state import SIDES, Edge, Fight, Game, Ground, changed


def shared_out(sheets: int, wanted: Sequence[int]) -> tuple[int, ...]:
    """The most mapsheets that each side chooses. Where they want more than there are, they take turns."""
    return tuple(min(wanted[side], max(math.ceil(sheets / 2), sheets - wanted[1 - side])) for side in SIDES)


def sheets_for(ground: Ground, side: int) -> int:
    """How many the side may name, beside those that the other has."""
    return min(ground.picks[side], ground.sheets - len(ground.maps[1 - side]))


def has_a_say(ground: Ground, side: int) -> bool:
    return ground.edge_by == side or sheets_for(ground, side) > 0


def chosen_by(ground: Ground, side: int) -> str:
    """Completes "the side chose …", and is empty until it has."""
    edge = [f"the {ground.edge} edge as its home"] if ground.edge and ground.edge_by == side else []
    maps = [f"“{name}”" for name in ground.maps[side]]
    return ", and ".join([*edge, *[f"the mapsheet{'s' * (len(maps) > 1)} {listed(maps)}"] * bool(maps)])


def choose(game: Game, fight: Fight, side: int, edge: Edge | None, maps: Sequence[str]) -> Ground:
    """It takes the place of what the side chose before."""
    ground, name = fight.ground, game.names[side]
    if edge and ground.edge_by != side:
        raise Refusal(f"The home edge is not for {name} to choose.", field="edge")
    if len(maps) > (most := sheets_for(ground, side)):
        raise Refusal(f"{name} chooses {count(most, 'mapsheet')} here.")
    if not edge and not maps:
        raise Refusal("Nothing is chosen yet.", field="edge")
    return replace(ground, edge=edge or ground.edge, maps=changed(ground.maps, side, tuple(maps)))
