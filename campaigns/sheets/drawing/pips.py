"""A location's points as marks to fill in: circles for armor, squares for structure, in fives for counting."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from campaigns.sheets.drawing.geometry import Box
from campaigns.sheets.drawing.outlines import TROOPER_HEIGHT, TROOPERS_IN_A_ROW

LARGEST_PITCH = 12.4
# Above the pips, for the location's name.
HEADING = 15
# In pitches: between one five and the next, and between armor and structure.
_GAP = 0.45
# From the left of its head.
_BODY = "m-2.2 7h14l4 4v14h-4v-9 24h-5.5l-1.5-14-1.5 14h-5.5v-24 9h-4v-14zm2.2 -7"


class Pip(NamedTuple):
    """`shape` is a path that starts at this point and comes back to it."""

    x: float
    y: float
    shape: str


class Pips(NamedTuple):
    """The paths of the points that are lost, and of those that are left."""

    lost: str
    left: str


def _pitch(area: Box, fives: int, armor: int, structure: int) -> float:
    rows = math.ceil(armor / (5 * fives)) + math.ceil(structure / (5 * fives)) + _GAP * bool(armor and structure)
    across = 5 * fives + _GAP * (fives - 1)
    return math.floor(10 * min(LARGEST_PITCH, (area.width - 2) / across, (area.height - HEADING) / (rows or 1))) / 10


def _circles(centers: Iterable[tuple[float, float]], pitch: float) -> list[Pip]:
    """Each is one arc, since that is half as long to write as two. An arc cannot end just where it starts."""
    radius = round(pitch * 0.4, 1)
    return [Pip(x - radius, y, f"a{radius:g} {radius:g} 0 1 1 0 .1z") for x, y in centers]


def _squares(centers: Iterable[tuple[float, float]], pitch: float) -> list[Pip]:
    side = round(pitch * 0.72, 1)
    return [Pip(x - side / 2, y - side / 2, f"h{side:g}v{side:g}h-{side:g}z") for x, y in centers]


def _path(pips: Iterable[Pip]) -> str:
    """Each is placed from the one before, so that a row repeats itself and compresses to almost nothing."""

    def steps() -> Iterator[str]:
        across = down = 0
        for pip in pips:
            x, y = round(10 * pip.x), round(10 * pip.y)
            yield f"m{(x - across) / 10:g} {(y - down) / 10:g}{pip.shape}"
            across, down = x, y

    return "".join(steps())


@lru_cache(maxsize=512)
def pips_in(area: Box, armor: int, structure: int, *, armor_lost: int, structure_lost: int) -> Pips:
    """As large as they fit, and in as few fives abreast as that allows."""
    fives = max(range(1, 7), key=lambda fives: (round(_pitch(area, fives, armor, structure)), -fives))
    pitch, abreast = _pitch(area, fives, armor, structure), 5 * fives
    used = min(abreast, max(armor, structure, 1))
    left = area.middle - pitch * (used - 1 + _GAP * ((used - 1) // 5)) / 2

    def centers(count: int, rows_above: float) -> list[tuple[float, float]]:
        places = (divmod(place, abreast) for place in range(count))
        top = area.top + HEADING + pitch * (rows_above + 0.5)
        return [(left + pitch * (column + _GAP * (column // 5)), top + pitch * row) for row, column in places]

    outer = _circles(centers(armor, 0), pitch)
    inner = _squares(centers(structure, math.ceil(armor / abreast) + _GAP * bool(armor)), pitch)
    return Pips(_path(outer[:armor_lost] + inner[:structure_lost]), _path(outer[armor_lost:] + inner[structure_lost:]))


def troopers_in(area: Box, troopers: int, *, lost: int) -> Pips:
    """A figure for each."""
    pitch, top = area.width / (TROOPERS_IN_A_ROW + _GAP), area.top + HEADING + 10
    places = (divmod(place, TROOPERS_IN_A_ROW) for place in range(troopers))
    heads = (
        (area.left + pitch * (column + 0.5 + _GAP * (column // 5)), top + TROOPER_HEIGHT * row)
        for row, column in places
    )
    figures = [head._replace(shape=head.shape + _BODY) for head in _circles(heads, 12)]
    return Pips(_path(figures[:lost]), _path(figures[lost:]))
