"""A location's points as marks to fill in: circles for armor, squares for structure, in fives for counting."""

import math
from dataclasses import dataclass
from functools import lru_cache

from campaigns.sheets.drawing.geometry import Box
from campaigns.sheets.drawing.outlines import TROOPER_HEIGHT, TROOPERS_IN_A_ROW

LARGEST_PITCH = 12.4
# Above the pips, for the location's name.
HEADING = 15
# In pitches: between one five and the next, and between armor and structure.
_GAP = 0.45


@dataclass(frozen=True)
class Pips:
    """A path for each point, in the order in which they are marked."""

    armor: tuple[str, ...]
    structure: tuple[str, ...]


def _pitch(area: Box, fives: int, armor: int, structure: int) -> float:
    rows = math.ceil(armor / (5 * fives)) + math.ceil(structure / (5 * fives)) + _GAP * bool(armor and structure)
    across = 5 * fives + _GAP * (fives - 1)
    return min(LARGEST_PITCH, (area.width - 2) / across, (area.height - HEADING) / (rows or 1))


def _circle(x: float, y: float, pitch: float) -> str:
    r = round(pitch * 0.4, 1)
    return f"M{x - r:.1f} {y:.1f}a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0Z"


def _square(x: float, y: float, pitch: float) -> str:
    side = round(pitch * 0.72, 1)
    return f"M{x - side / 2:.1f} {y - side / 2:.1f}h{side}v{side}h{-side}Z"


@lru_cache(maxsize=1024)
def pips_in(area: Box, armor: int, structure: int) -> Pips:
    """As large as they fit, and in as few fives abreast as that allows."""
    fives = max(range(1, 7), key=lambda fives: (round(_pitch(area, fives, armor, structure)), -fives))
    pitch, abreast = _pitch(area, fives, armor, structure), 5 * fives
    used = min(abreast, max(armor, structure, 1))
    left = area.middle - pitch * (used - 1 + _GAP * ((used - 1) // 5)) / 2

    def centers(count: int, rows_above: float) -> list[tuple[float, float]]:
        places = (divmod(place, abreast) for place in range(count))
        top = area.top + HEADING + pitch * (rows_above + 0.5)
        return [(left + pitch * (column + _GAP * (column // 5)), top + pitch * row) for row, column in places]

    return Pips(
        tuple(_circle(x, y, pitch) for x, y in centers(armor, 0)),
        tuple(_square(x, y, pitch) for x, y in centers(structure, math.ceil(armor / abreast) + _GAP * bool(armor))),
    )


def troopers_in(area: Box, troopers: int) -> Pips:
    """A figure for each."""
    pitch = area.width / (TROOPERS_IN_A_ROW + _GAP)

    def figure(place: int) -> str:
        row, column = divmod(place, TROOPERS_IN_A_ROW)
        x = area.left + pitch * (column + 0.5 + _GAP * (column // 5))
        y = area.top + HEADING + 10 + TROOPER_HEIGHT * row
        return _circle(x, y, 12) + f"M{x - 7:.1f} {y + 7:.1f}h14l4 4v14h-4v-9 24h-5.5l-1.5-14-1.5 14h-5.5v-24 9h-4v-14Z"

    return Pips((), tuple(map(figure, range(troopers))))
