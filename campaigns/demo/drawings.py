"""The demo's pictures, drawn from a few shapes."""

import random
from io import BytesIO

from PIL import Image, ImageDraw, ImageOps

from campaigns.pictures.encoding import Encoded, encode
from campaigns.pictures.models import Picture
from campaigns.pictures.storing import SIZES

DARK, STEEL = "#10171c", "#55656f"
PAINTS = ("#f2b544", "#7cc4ee", "#ff6f6a", "#6bd17c", "#bb9dff", "#ff9550")


def _encoded(image: Image.Image, kind: Picture.Kind) -> Encoded:
    image.save(file := BytesIO(), "PNG", compress_level=1)
    return encode(file, SIZES[kind])


def _glow(size: tuple[int, int], middle: str, edge: str) -> Image.Image:
    return ImageOps.colorize(Image.radial_gradient("L"), middle, edge).resize(size)


def portrait(paint: str) -> Encoded:
    """A pilot in a neurohelmet."""
    pen = ImageDraw.Draw(image := _glow((320, 320), "#34444f", DARK))
    pen.ellipse((20, 235, 300, 430), STEEL)
    pen.rounded_rectangle((85, 50, 235, 245), 64, paint)
    pen.rectangle((150, 50, 170, 110), DARK)
    pen.rounded_rectangle((97, 120, 223, 175), 22, DARK)
    pen.rounded_rectangle((132, 195, 188, 240), 10, STEEL)
    return _encoded(image, Picture.Kind.PORTRAIT)


def _mech(pen: ImageDraw.ImageDraw, x: int, y: int, step: int, paint: str) -> None:
    """With its feet at this point."""
    pen.regular_polygon((x, y, 4 * step), 6, fill=DARK)
    for left, top, right, bottom in (
        (-2, -5, -1, 0),
        (1, -5, 2, 0),
        (-4, -9, -3, -5),
        (3, -9, 4, -5),
        (-3, -10, 3, -5),
    ):
        pen.rectangle((x + left * step, y + top * step, x + right * step, y + bottom * step), paint, DARK, 2)
    pen.rectangle((x - step, y - 9 * step, x + step, y - 8 * step), DARK)


def miniature(paint: str) -> Encoded:
    _mech(ImageDraw.Draw(image := _glow((400, 400), "#6b7a82", DARK)), 200, 290, 22, paint)
    return _encoded(image, Picture.Kind.MINIATURE)


def table(luck: random.Random) -> Encoded:
    """Miniatures on a mapsheet."""
    pen = ImageDraw.Draw(image := Image.new("RGB", (640, 480)))
    for column in range(12):
        for row in range(8):
            ground = luck.choice(("#a48d5c", "#a48d5c", "#96814f", "#5d7443"))
            pen.regular_polygon((column * 60, row * 69 + column % 2 * 35, 40), 6, fill=ground, outline="#4c4229")
    for place in range(5):
        _mech(pen, 80 + place * 120, luck.randint(150, 420), 9, PAINTS[place % 2 * 2])
    return _encoded(image, Picture.Kind.PHOTO)


def emblem(paint: str) -> Encoded:
    pen = ImageDraw.Draw(image := Image.new("RGBA", (192, 192)))
    pen.regular_polygon((96, 96, 95), 6, rotation=30, fill=paint)
    pen.polygon((40, 60, 96, 100, 152, 60, 152, 95, 96, 145, 40, 95), DARK)
    return _encoded(image, Picture.Kind.EMBLEM)


def stars(luck: random.Random) -> Encoded:
    pen = ImageDraw.Draw(image := _glow((960, 640), "#1b2c40", "#05080b"))
    for _ in range(400):
        pen.circle((luck.randrange(960), luck.randrange(640)), luck.choice((0.6, 0.6, 1, 1.6)), "#9aabb3")
    pen.line((380, 0, 450, 200, 420, 380, 560, 640), STEEL, 2)
    return _encoded(image, Picture.Kind.MAP)
