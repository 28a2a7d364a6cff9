"""A force's color and emblem. `static/css/insignia.css` has the colors, and `static/emblems.svg` the drawings."""

from collections.abc import Iterable, Sequence

COLORS = ("amber", "sky", "crimson", "green", "violet", "orange", "teal", "rose", "indigo", "lime", "sand", "steel")
EMBLEMS = ("chevrons", "star", "skull", "sword", "bolt", "wolf", "falcon", "tower", "flame", "crown", "moon", "sights")


def least_used(offered: Sequence[str], taken: Iterable[str]) -> str:
    return min(offered, key=list(taken).count)
