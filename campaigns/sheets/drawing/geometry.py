"""Polygons and boxes, and the SVG paths that draw them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

# Of every drawing. A phone shows it at about one pixel to a unit.
WIDTH = 330

Point = tuple[float, float]
Polygon = tuple[Point, ...]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    @property
    def corners(self) -> Polygon:
        return (self.left, self.top), (self.right, self.top), (self.right, self.bottom), (self.left, self.bottom)


def polygon(text: str) -> Polygon:
    """From SVG's own notation: "0,0 10,0 10,10"."""
    return tuple((float(x), float(y)) for x, y in (point.split(",") for point in text.split()))


def mirrored(shape: Polygon) -> Polygon:
    return tuple((WIDTH - x, y) for x, y in reversed(shape))


def symmetric(left_half: str) -> Polygon:
    return (*polygon(left_half), *mirrored(polygon(left_half)))


def placed(shape: Polygon, *, x: float = 0, y: float = 0, squash: float = 1) -> Polygon:
    return tuple((across + x, (down + y) * squash) for across, down in shape)


def bounds(shape: Polygon) -> Box:
    across, down = zip(*shape, strict=True)
    return Box(min(across), min(down), max(across), max(down))


def chamfered(box: Box, cut: float) -> Polygon:
    left, top, right, bottom = box
    return (
        *((left + cut, top), (right - cut, top), (right, top + cut), (right, bottom - cut)),
        *((right - cut, bottom), (left + cut, bottom), (left, bottom - cut), (left, top + cut)),
    )


def below(shape: Polygon, level: float) -> Polygon:
    """What is left of the shape when all above this height is cut off."""

    def kept() -> Iterator[Point]:
        for (x1, y1), (x2, y2) in pairwise((*shape, shape[0])):
            if y1 >= level:
                yield x1, y1
            if (y1 < level) != (y2 < level):
                yield x1 + (x2 - x1) * (level - y1) / (y2 - y1), level

    return tuple(kept())


def path(*shapes: Sequence[Point]) -> str:
    """In whole units. Two points make a line, and more a closed shape."""
    return "".join(
        f"M{' '.join(f'{x:.0f} {y:.0f}' for x, y in shape)}{'Z' * (len(shape) > 2)}" for shape in shapes if shape
    )
