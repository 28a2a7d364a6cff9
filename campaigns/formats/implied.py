"""Figures that the lists leave out, worked out from those that they give."""

import re
from decimal import ROUND_HALF_UP, Decimal

from rules.units import Motive

POINT = 5

_PLATOON = {Motive.FOOT: 28, Motive.JUMP: 21, Motive.MOTORIZED: 28, Motive.MECHANIZED: 30}
_CLAN_PLATOON = {Motive.FOOT: 25, Motive.JUMP: 20, Motive.MOTORIZED: 25, Motive.MECHANIZED: 25}
_TONS_A_TROOPER = {Motive.FOOT: Decimal("0.085"), Motive.JUMP: Decimal("0.165"), Motive.MOTORIZED: Decimal("0.195")}
_ANTI_MECH_GEAR = Decimal("0.015")
# Missile launchers take this many of an Inner Sphere squad's seven places.
_PLACES_TAKEN = {"(srm)": 1, "(lrm)": 2}

# A two-legged 'Mech's points of internal structure at 10 tons, 15 tons and so on.
_STRUCTURE = (19, 26, 33, 43, 51, 58, 67, 75, 83, 91, 99, 104, 107, 114, 122, 130, 138, 145, 152)


def platoon_size(chassis: str, model: str, motive: Motive, tons: Decimal, *, clan: bool) -> int:
    """The usual size for its motive type, or fewer if it weighs much too little for that."""
    usual = (_CLAN_PLATOON if clan else _PLATOON)[motive]
    if motive == Motive.MECHANIZED and tons:
        # A ton to a trooper; any more is field guns.
        return max(1, min(usual, int(tons)))
    if re.search(r"\bsquad\b", chassis, re.IGNORECASE):
        usual = 5 if clan else 7
    if not clan:
        usual -= usual // 7 * _PLACES_TAKEN.get(model.lower(), 0)
    by_weight = max(1, round(tons / _TONS_A_TROOPER[motive])) if tons else usual
    return by_weight if by_weight < 0.8 * usual else usual


def platoon_tons(troopers: int, motive: Motive, *, anti_mech: bool) -> Decimal:
    """As MegaMek counts it, to the nearest half ton. A mechanized trooper weighs a ton."""
    each = _TONS_A_TROOPER.get(motive, Decimal(1)) + (_ANTI_MECH_GEAR if anti_mech else 0)
    return max((2 * troopers * each).to_integral_value(ROUND_HALF_UP), Decimal(1)) / 2


def squad_size(name: str, tons: Decimal, *, clan: bool) -> int:
    """Newer lists write it into the name. Older ones count a ton for each suit."""
    if written := re.search(r"\(sqd ?([1-6])\)", name, re.IGNORECASE):
        return int(written[1])
    return int(tons) if tons in range(1, 7) else 5 if clan else 4


def mech_tons(structure: int | None) -> Decimal | None:
    return Decimal(10 + 5 * _STRUCTURE.index(structure)) if structure in _STRUCTURE else None
