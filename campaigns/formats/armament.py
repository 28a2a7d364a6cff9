"""What MegaMek's names for weapons and ammunition mean."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from campaigns.formats.sheet import label
from rules.builds.equipment import Equipment, all_equipment
from rules.builds.slots import read_line
from rules.sheets.printed import ammunition_level
from rules.units import RulesLevel

INTRO, STANDARD, ADVANCED, EXPERIMENTAL = RulesLevel

_WEAPON = re.compile(
    r"laser|ppc|particle|cannon|ac\d|ac$|lbx|gauss|sbgr|hag\d|[lsmn]rm|[ls]rt|mml|atm\d|rocket|rl\d|machinegun|mg$"
    r"|flamer|plasma|rifle|mortar|thunderbolt|arrow|longtom|sniper|thumper|magshot|taser|fluidgun"
)
_NO_WEAPON = re.compile(r"ammo|heatsink|antimissile|laserams|capacitor|insulator|artemis|reflective|array|pods$")

# For a name that the equipment table lacks, such as a special munition's: its family there. The first pattern that the
# name holds decides.
_FAMILIES = (
    (r"streaklrm(\d+)", "lrm-streak:{}"),
    (r"(?:enhanced|(?<!cla)n)lrm(\d+)", "nlrm:{}"),
    (r"(?:extended|e)lrm(\d+)", "exlrm:{}"),
    (r"streak(?:srm)?(\d)", "srm-streak:{}"),
    (r"mml(\d)[ls]rm", "mml:{}"),
    (r"lr[mt](?:orpedo)?(\d+)", "lrm:{}"),
    (r"sr[mt](?:orpedo)?(\d)", "srm:{}"),
    (r"mrm(\d+)", "mrm:{}"),
    (r"atm(\d+)", "atm:{}"),
    (r"thunderbolt(\d+)", "tbolt-{}:1"),
    (r"hvac(\d+)", "hyper-velocity:{}"),
    (r"protomechac(\d+)", "pac:{}"),
    (r"(?:lb|lbxac)(\d+)", "ac-lbx:{}"),
    (r"ultraac(\d+)", "ac-ultra:{}"),
    (r"rotaryac(\d+)", "ac-rotary:{}"),
    (r"(?:lac|lightac)(\d+)", "lac:{}"),
    (r"ac(\d+)", "ac:{}"),
    (r"(?:hag|hyperassaultgaussrifle)(\d+)", "hag:{}"),
    (r"silverbullet|sbgauss", "sbgauss:15"),
    (r"improvedheavygauss|iheavygauss", "igauss-heavy"),
    (r"heavygauss", "gauss-heavy"),
    (r"lightgauss", "gauss-light"),
    (r"apgauss", "apgauss"),
    (r"magshot", "magshot"),
    (r"gauss", "gauss"),
    (r"heavy(?:machinegun|mg)", "mg-heavy:3"),
    (r"light(?:machinegun|mg)", "mg-light:1"),
    (r"machinegun|mg", "mg:2"),
    (r"vehicleflamer", "vehicle-flamer:2"),
    (r"ams", "ams:2"),
    (r"inarc", "inarc:1"),
    (r"narc(?:pods|ammo|explosive)", "narc:1"),
    (r"plasma", "plasma:1"),
    (r"arrowiv", "arrow-iv:20"),
    (r"longtom", "long-tom:25"),
    (r"sniper", "sniper:20"),
    (r"thumper", "thumper:15"),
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


def _nearest(plain: str) -> Equipment | None:
    """The plainest bin of the name's family: the Clans' if it is theirs, and an MML's of the same missiles."""
    family = next((key.format(*found.groups()) for words, key in _FAMILIES if (found := re.search(words, plain))), "")
    bins = (item for item in all_equipment().values() if family and item.is_ammunition and item.family == family)
    return min(
        bins,
        key=lambda item: (
            (item.tech == "clan") != plain.startswith("cl"),
            ("SRM" in item.id) != ("srm" in plain),
            len(item.flags),
        ),
        default=None,
    )


@lru_cache(maxsize=512)
def bin_of(name: str) -> Bin | None:
    """A full bin of this ammunition, or None if we do not know how many shots it holds."""
    item, plain = read_line(name).item, _plain(name)
    if item and item.is_ammunition and item.tons:
        return Bin(ammunition_level(item), Fraction(item.shots), item.tons)
    if not (item := _nearest(plain)) or not item.tons:
        return None
    # A Clan name has its munition after "(Clan)".
    each = item.shots / item.tons // (2 if _HEAVY_ROUNDS.search(label(name)) else 1)
    level, tons = ammunition_level(item), Fraction(1, 2) if "half" in plain else Fraction(1)
    return Bin(STANDARD if level == INTRO and _SPECIAL.search(plain) else level, each * tons, tons)
