"""A unit's locations, and the internal structure in each.

A quad's front legs have the arms' keys, and its rear legs the legs', as in MegaMek's force lists."""

import math
from fractions import Fraction

MECH = ("HD", "CT", "RT", "LT", "RA", "LA", "RL", "LL")
TORSOS = ("CT", "RT", "LT")
SIDE_TORSOS = ("RT", "LT")
ARMS = ("RA", "LA")
LEGS = ("RL", "LL")
# The key of each torso's rear armor.
REAR = {"CT": "CTR", "RT": "RTR", "LT": "LTR"}
# Where damage goes next.
INWARD = {"RA": "RT", "LA": "LT", "RL": "RT", "LL": "LT", "RT": "CT", "LT": "CT"}
SIDES = ("front", "right", "left", "rear")
# With two turrets, the second is the forward one. A vehicle's "body" holds equipment, and has no armor.
TURRETS = ("turret", "turret_2")

_NAMES = {
    **{"HD": "head", "CT": "center torso", "RT": "right torso", "LT": "left torso", "RA": "right arm"},
    **{"LA": "left arm", "RL": "right leg", "LL": "left leg", "CL": "center leg", "turret_2": "front turret"},
    **{"CTR": "center torso rear", "RTR": "right torso rear", "LTR": "left torso rear"},
}
_QUAD_LEGS = {"RA": "front right leg", "LA": "front left leg", "RL": "rear right leg", "LL": "rear left leg"}
ORDER = (
    *(*MECH, "CL", *REAR.values(), "front", "nose", "front_right", "front_left", "right", "left"),
    *("rear_right", "rear_left", "rear", "aft", "rotor", *TURRETS, "body"),
)

# By tons: the center torso, each side torso, each arm and each leg.
_STRUCTURE = {
    **{10: (4, 3, 1, 2), 15: (5, 4, 2, 3), 20: (6, 5, 3, 4), 25: (8, 6, 4, 6), 30: (10, 7, 5, 7)},
    **{35: (11, 8, 6, 8), 40: (12, 10, 6, 10), 45: (14, 11, 7, 11), 50: (16, 12, 8, 12), 55: (18, 13, 9, 13)},
    **{60: (20, 14, 10, 14), 65: (21, 15, 10, 15), 70: (22, 15, 11, 15), 75: (23, 16, 12, 16)},
    **{80: (25, 17, 13, 17), 85: (27, 18, 14, 18), 90: (29, 19, 15, 19), 95: (30, 20, 16, 20)},
    100: (31, 21, 17, 21),
}
_HEAD = 3


def location_name(key: str, *, quad: bool = False) -> str:
    """Such as "left arm"."""
    return (quad and _QUAD_LEGS.get(key)) or _NAMES.get(key) or key.replace("_", " ")


def in_order(key: str) -> tuple[int, str]:
    return (ORDER.index(key) if key in ORDER else len(ORDER), key)


def mech_structure(tons: Fraction | float, *, quad: bool = False) -> dict[str, int]:
    """Empty for a tonnage that the table does not have."""
    if tons not in _STRUCTURE:
        return {}
    center, side, arm, leg = _STRUCTURE[int(tons)]
    front = leg if quad else arm
    return dict(zip(MECH, (_HEAD, center, side, side, front, front, leg, leg), strict=True))


def vehicle_structure(tons: Fraction | float) -> int:
    """In each armored location."""
    return math.ceil(tons / 10)
