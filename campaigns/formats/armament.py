"""What MegaMek's names for weapons and ammunition mean."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from campaigns.formats.sheet import label
from rules.units import RulesLevel

INTRO, STANDARD, ADVANCED, EXPERIMENTAL = RulesLevel

_WEAPON = re.compile(
    r"laser|ppc|particle|cannon|ac\d|ac$|lbx|gauss|sbgr|hag\d|[lsmn]rm|[ls]rt|mml|atm\d|rocket|rl\d|machinegun|mg$"
    r"|flamer|plasma|rifle|mortar|thunderbolt|arrow|longtom|sniper|thumper|magshot|taser|fluidgun"
)
_NO_WEAPON = re.compile(r"ammo|heatsink|antimissile|laserams|capacitor|insulator|artemis|reflective|array|pods$")

# The first pattern that a name holds decides. Shots to the ton go by the size in the name, if it has one.
_MUNITIONS: tuple[tuple[str, RulesLevel, int | dict[int, int]], ...] = (
    (r"streaklrm(\d+)", ADVANCED, {5: 24, 10: 12, 15: 8, 20: 6}),
    (r"(?:extended|e)lrm(\d+)", ADVANCED, {5: 18, 10: 9, 15: 6, 20: 4}),
    (r"streak(?:srm)?(\d)", STANDARD, {2: 50, 4: 25, 6: 15}),
    (r"mml(\d)lrm", STANDARD, {3: 40, 5: 24, 7: 17, 9: 13}),
    (r"mml(\d)srm", STANDARD, {3: 33, 5: 20, 7: 14, 9: 11}),
    (r"lr[mt](?:orpedo)?(\d+)", INTRO, {5: 24, 10: 12, 15: 8, 20: 6}),
    (r"sr[mt](?:orpedo)?(\d)", INTRO, {2: 50, 4: 25, 6: 15}),
    (r"mrm(\d+)", STANDARD, {10: 24, 20: 12, 30: 8, 40: 6}),
    (r"atm(\d+)", STANDARD, {3: 20, 6: 10, 9: 7, 12: 5}),
    (r"thunderbolt(\d+)", ADVANCED, {5: 12, 10: 6, 15: 4, 20: 3}),
    (r"(?:hvac|protomechac)", ADVANCED, {}),
    (r"(?:lb|lbxac|ultraac|rotaryac|lac|lightac)(\d+)", STANDARD, {2: 45, 5: 20, 10: 10, 20: 5}),
    (r"ac(\d+)", INTRO, {2: 45, 5: 20, 10: 10, 20: 5}),
    (r"(?:hag|hyperassaultgaussrifle)(\d+)", STANDARD, {20: 6, 30: 4, 40: 3}),
    (r"silverbullet|sbgauss", ADVANCED, 8),
    (r"improvedheavygauss|iheavygauss", ADVANCED, 4),
    (r"heavygauss", STANDARD, 4),
    (r"lightgauss", STANDARD, 16),
    (r"apgauss", STANDARD, 40),
    (r"magshot", STANDARD, 50),
    (r"gauss", STANDARD, 8),
    (r"heavy(?:machinegun|mg)", STANDARD, 100),
    (r"light(?:machinegun|mg)", STANDARD, 200),
    (r"machinegun|mg", INTRO, 200),
    (r"vehicleflamer", INTRO, 20),
    (r"(?:cl|clan)ams", STANDARD, 24),
    (r"ams", STANDARD, 12),
    (r"inarc", STANDARD, 4),
    (r"narc(?:pods|ammo|explosive)", STANDARD, 6),
    (r"plasma", STANDARD, 10),
    (r"arrowiv|longtom", ADVANCED, 5),
    (r"sniper", ADVANCED, 10),
    (r"thumper", ADVANCED, 20),
)
_SPECIAL = re.compile(r"^cl|artemis|narc|precision|armorpiercing|semiguided|thunder|swarm")
# These rounds are twice as heavy.
_HEAVY_ROUNDS = re.compile(
    r"precision|armorpiercing|acid|heatseeking|tandemcharge|followtheleader|thunder(augmented|inferno|active|vibrabomb)"
)


@dataclass(frozen=True)
class Bin:
    level: RulesLevel
    shots: Fraction
    tons: Fraction


def _plain(name: str) -> str:
    return label(re.sub(r"\(.*|:.*", "", name))


def is_weapon(name: str) -> bool:
    plain = _plain(name)
    return bool(_WEAPON.search(plain)) and not _NO_WEAPON.search(plain)


def is_ammunition(name: str) -> bool:
    return "ammo" in _plain(name) or _plain(name).endswith("pods")


@lru_cache(maxsize=512)
def bin_of(name: str) -> Bin | None:
    """A full bin of this ammunition, or None if we do not know how many shots it holds."""
    plain = _plain(name)
    for pattern, level, shots in _MUNITIONS:
        if found := re.search(pattern, plain):
            each = shots if isinstance(shots, int) else shots.get(int(found[1][:3])) if found.groups() else None
            if not each:
                return None
            # A Clan name has its munition after "(Clan)".
            each //= 2 if _HEAVY_ROUNDS.search(label(name)) else 1
            tons = Fraction(1, 2) if "half" in plain else Fraction(1)
            return Bin(STANDARD if level == INTRO and _SPECIAL.search(plain) else level, each * tons, tons)
    return None
