"""Battle Value, adjusted for a crew's skills."""

from fractions import Fraction
from functools import lru_cache

from rules.working import Mark, Worked

# In hundredths. Gunnery picks the row, and Piloting the column.
_MULTIPLIERS = (
    (242, 231, 221, 210, 193, 175, 168, 159, 150),
    (221, 211, 202, 192, 176, 160, 154, 146, 138),
    (193, 185, 176, 168, 154, 140, 135, 128, 121),
    (166, 158, 151, 144, 132, 120, 116, 110, 104),
    (138, 132, 126, 120, 110, 100, 95, 90, 85),
    (131, 119, 113, 108, 99, 90, 86, 81, 77),
    (124, 112, 107, 102, 94, 85, 81, 77, 72),
    (117, 106, 101, 96, 88, 80, 76, 72, 68),
    (110, 99, 95, 90, 83, 75, 71, 68, 64),
)


def piloting_column(kind: str, motive: str, piloting: int | None) -> int:
    """`piloting` is None for infantry or battle armor with no Anti-'Mech skill."""
    if kind == "protomech" or (kind == "infantry" and motive == "mechanized"):
        return 5
    if piloting is None:
        return 5 if kind == "battle_armor" else 8
    return piloting


def adjusted_bv(name: str, bv: int, gunnery: int, piloting: int) -> Worked:
    factor = Fraction(_MULTIPLIERS[min(max(gunnery, 0), 8)][min(max(piloting, 0), 8)], 100)
    return (
        Worked(name, "BV").plus("The design", bv).times(f"Skills {gunnery}/{piloting}", factor, Mark.DERIVED).rounded()
    )


@lru_cache(maxsize=4096)
def crewed_bv(kind: str, motive: str, bv: int, gunnery: int, piloting: int | None) -> int:
    """A unit's adjusted BV, without the working. `piloting` is the crew's own, as `piloting_column` takes it."""
    return adjusted_bv("", bv, gunnery, piloting_column(kind, motive, piloting)).whole
