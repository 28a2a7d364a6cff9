"""The drawing of each sort of unit. A unit's left is on the left, as its crew sees it."""

import math
from dataclasses import dataclass

from campaigns.sheets.drawing.geometry import (
    WIDTH,
    Box,
    Polygon,
    bounds,
    chamfered,
    mirrored,
    placed,
    polygon,
    symmetric,
)
from rules.sheets.layout import Form, Layout


@dataclass(frozen=True)
class Plate:
    """One location. Its name and points go in `area`."""

    outline: Polygon
    area: Box

    def mirrored(self) -> "Plate":
        return Plate(mirrored(self.outline), bounds(mirrored(self.area.corners)))

    def placed(self, *, x: float = 0, y: float = 0, squash: float = 1) -> "Plate":
        outline, area = (placed(shape, x=x, y=y, squash=squash) for shape in (self.outline, self.area.corners))
        return Plate(outline, bounds(area))


@dataclass(frozen=True)
class Drawing:
    """Plates by the key of their face. `trim` is drawn behind them, and cannot be hit."""

    plates: dict[str, Plate]
    trim: tuple[Polygon, ...] = ()

    @property
    def height(self) -> float:
        shapes = (*self.trim, *(plate.outline for plate in self.plates.values()))
        return max(bounds(shape).bottom for shape in shapes) + 2


def _pair(left: str, right: str, outline: str, area: Box) -> dict[str, Plate]:
    plate = Plate(polygon(outline), area)
    return {left: plate, right: plate.mirrored()}


def _both(*shapes: str | Polygon) -> tuple[Polygon, ...]:
    left = [polygon(shape) if isinstance(shape, str) else shape for shape in shapes]
    return (*left, *map(mirrored, left))


def _backs(top: float) -> dict[str, Plate]:
    plates = {
        **_pair("lt_rear", "rt_rear", "22,0 112,0 112,62 40,62 10,46 10,12", Box(18, 2, 110, 58)),
        "ct_rear": Plate(symmetric("116,0 116,62 128,68"), Box(117, 2, 213, 62)),
    }
    return {key: plate.placed(y=top) for key, plate in plates.items()}


_HEAD = Plate(symmetric("148,2 133,15 133,54 143,66"), Box(135, 5, 195, 63))
_BIPED = Drawing(
    {
        "hd": _HEAD,
        **_pair("la", "ra", "18,42 62,36 62,202 52,216 11,216 2,202 2,56", Box(3, 52, 60, 204)),
        **_pair("lt", "rt", "78,26 116,26 128,42 128,204 92,204 66,186 66,38", Box(68, 38, 127, 188)),
        "ct": Plate(symmetric("141,70 132,62 132,236 143,266 154,278"), Box(134, 74, 196, 256)),
        **_pair(
            "ll",
            "rl",
            "88,208 128,208 128,237 138,266 126,292 126,372 133,384 133,396 44,396 44,388 62,372 62,240 70,220",
            Box(64, 222, 126, 390),
        ),
        **_backs(408),
    },
    _both(
        "14,219 47,219 47,232 14,232",
        "19,232 27,232 27,262 19,262",
        "34,232 42,232 42,252 34,252",
        "86,23 90,12 108,12 112,23",
    ),
)
_QUAD = Drawing(
    {
        "hd": _HEAD,
        **_pair(
            "la", "ra", "26,112 62,100 62,330 52,368 62,384 62,396 2,396 2,384 12,368 2,330 2,140", Box(3, 134, 61, 326)
        ),
        **_pair("lt", "rt", "74,30 128,30 128,200 82,200 66,184 66,96 44,88 44,56", Box(68, 36, 127, 188)),
        "ct": Plate(symmetric("141,70 132,62 132,244 146,262"), Box(134, 74, 196, 250)),
        **_pair(
            "ll",
            "rl",
            "80,204 128,204 128,356 122,366 134,376 134,384 66,384 66,376 74,366 68,356 68,216",
            Box(69, 208, 127, 360),
        ),
        **_backs(408),
    },
    _both("41,60 41,72 8,72 8,60", "41,76 41,84 20,84 20,76", "84,27 88,16 116,16 120,27"),
)
_HULL = {
    "front": Plate(symmetric("58,8 24,42 88,128"), Box(84, 12, 246, 122)),
    **_pair("left", "right", "22,47 84,131 84,341 22,415", Box(23, 126, 83, 346)),
    "rear": Plate(symmetric("88,344 24,420 38,438"), Box(84, 348, 246, 434)),
}
_TURRET = Plate(symmetric("128,176 94,204 94,306 116,332"), Box(98, 194, 232, 314))
_GUNS = _both("147,135 158,135 158,173 147,173")
_DECK = (
    chamfered(Box(104, 150, 226, 322), 14),
    *(polygon(f"122,{y} 208,{y}") for y in range(250, 310, 12)),
    chamfered(Box(143, 172, 187, 216), 13),
)
_RUNNING_GEAR = {
    "tracked": _both(chamfered(Box(2, 30, 19, 430), 5), *(f"2,{y} 19,{y}" for y in range(46, 420, 16))),
    "wheeled": _both(*(chamfered(Box(2, y, 19, y + 74), 6) for y in (56, 146, 242, 332))),
    "hover": (symmetric("52,2 14,30 4,70 4,400 12,428 32,445"),),
    "wige": _both("19,130 2,220 2,380 19,400"),
}
_ROTOR_CIRCLE = tuple(
    tuple((165 + 162 * math.cos(angle), 200 + 162 * math.sin(angle)) for angle in (turn, turn + 0.07))
    for turn in (step * math.tau / 48 for step in range(48))
)
_VTOL = Drawing(
    {
        "front": Plate(symmetric("146,2 116,22 98,70 98,104 132,136"), Box(108, 22, 222, 112)),
        **_pair("left", "right", "94,107 128,139 128,290 98,290 66,262 66,136", Box(68, 134, 127, 266)),
        "rotor": Plate(chamfered(Box(132, 158, 198, 242), 14), Box(135, 168, 195, 236)),
        "rear": Plate(symmetric("132,264 132,294 108,294 134,336 134,410 150,436"), Box(135, 272, 195, 412)),
    },
    (
        *_ROTOR_CIRCLE,
        *_both(
            "150,174 58,80 45,93 139,185",
            "139,215 45,307 58,320 150,226",
            "63,176 22,188 22,222 63,228",
            "131,384 84,398 84,416 131,408",
        ),
    ),
)
_SUIT = Plate(
    polygon(
        "42,2 62,2 68,10 68,24 90,26 102,38 102,100 88,100 86,60 84,60 84,110 88,148 58,148 55,116 49,116 46,148 "
        "16,148 20,110 20,60 18,60 16,100 2,100 2,38 14,26 36,24 36,10"
    ),
    Box(22, 30, 82, 112),
)
TROOPERS_IN_A_ROW = 10
TROOPER_HEIGHT = 56


def _ground(layout: Layout) -> Drawing:
    gear = _RUNNING_GEAR.get(layout.motive, ())
    if "turret" in layout.locations:
        return Drawing(_HULL | {"turret": _TURRET}, (*gear, *_GUNS))
    return Drawing(_HULL, (*gear, *_DECK))


def _squad(keys: list[str]) -> Drawing:
    abreast = 2 if len(keys) == 4 else 3
    plates = {}
    for place, key in enumerate(keys):
        row, column = divmod(place, abreast)
        margin = (WIDTH - 110 * min(abreast, len(keys) - row * abreast)) / 2 + 3
        plates[key] = _SUIT.placed(x=margin + 110 * column, y=156 * row)
    return Drawing(plates)


def _platoon(troopers: int) -> Drawing:
    box = Box(2, 2, WIDTH - 2, 34 + TROOPER_HEIGHT * math.ceil(troopers / TROOPERS_IN_A_ROW))
    return Drawing({"troopers": Plate(chamfered(box, 10), Box(10, 6, WIDTH - 10, box.bottom - 4))})


def _with_others(drawing: Drawing, faces: list[str]) -> Drawing:
    """What the drawing has no place for, such as a VTOL's turret, stands below it."""
    plates, top = {key: plate for key, plate in drawing.plates.items() if key in faces}, drawing.height + 6
    for place, key in enumerate(key for key in faces if key not in drawing.plates):
        box = Box(86, top + 76 * place, 244, top + 76 * place + 70)
        plates[key] = Plate(chamfered(box, 10), Box(box.left + 6, box.top + 2, box.right - 6, box.bottom - 4))
    return Drawing(plates, drawing.trim)


def drawing_of(layout: Layout) -> Drawing:
    faces = [face for location in layout.locations.values() if location.structure for face in location.faces]
    match layout.form:
        case Form.BATTLE_ARMOR:
            return _squad(faces)
        case Form.INFANTRY:
            return _platoon(layout.locations["troopers"].structure)
        case Form.GROUND:
            return _with_others(_ground(layout), faces)
    return _with_others({Form.BIPED: _BIPED, Form.QUAD: _QUAD, Form.VTOL: _VTOL}[layout.form], faces)
