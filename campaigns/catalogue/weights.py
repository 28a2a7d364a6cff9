"""How common a design is in a faction and a year, by `starter_weights.toml`."""

import re
import tomllib
from collections import defaultdict
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from campaigns.catalogue.names import full_name

# From this up, a faction is known for the design.
SIGNATURE = 8
# For a chassis that the table does not have.
ORDINARY = 3
# A new design is half as common for this many years.
_NEW_FOR = 3
_HOUSES = ("CC", "DC", "FS", "FW", "LC")
_FRINGE = ("PER", "IS")
# Each faction's code, and then the codes that it follows.
CODES = {
    "capellan_confederation": ("CC", "IS"),
    "draconis_combine": ("DC", "IS"),
    "federated_suns": ("FS", "IS"),
    "free_worlds_league": ("FW", "IS"),
    "lyran_commonwealth": ("LC", "IS"),
    "free_rasalhague_republic": ("RR", "IS"),
    "republic_of_the_sphere": ("IS",),
    "star_league": ("SL", "IS"),
    "comstar": ("CS", "IS"),
    "word_of_blake": ("WB", "CS", "FW", "IS"),
    "mercenary": ("MERC", "IS"),
    "magistracy_of_canopus": ("MC", *_FRINGE),
    "outworlds_alliance": ("OA", *_FRINGE),
    "taurian_concordat": ("TC", *_FRINGE),
    "militia": ("MIL", *_FRINGE),
    **dict.fromkeys(["marian_hegemony", "periphery", "pirates"], _FRINGE),
    "clan_diamond_shark": ("DS", "CLAN", "SL"),
    "clan_ghost_bear": ("GB", "CLAN", "SL"),
    "clan_hells_horses": ("HH", "CLAN", "SL"),
    "clan_jade_falcon": ("JF", "CLAN", "SL"),
    "clan_nova_cat": ("NC", "CLAN", "SL"),
    "clan_smoke_jaguar": ("SJ", "CLAN", "SL"),
    "clan_snow_raven": ("SR", "CLAN", "SL"),
    "clan_steel_viper": ("SV", "CLAN", "SL"),
    "clan_wolf": ("CW", "CLAN", "SL"),
    "homeworld_clans": ("CLAN", "SL"),
}
# These field some of whatever any House does.
_MIXED = ("mercenary", "republic_of_the_sphere", "pirates")
_ENTRY = re.compile(r"([A-Z]+)([1-9])(?:@([0-9]{4}))?")


class Entry(NamedTuple):
    code: str
    weight: int
    since: int


def _entry(text: str) -> Entry:
    if not (found := _ENTRY.fullmatch(text)):
        raise ValueError(f"starter_weights.toml has {text}, which is not a code and a weight")
    return Entry(found[1], int(found[2]), int(found[3] or 0))


@cache
def entries() -> dict[tuple[str, str], dict[str, tuple[Entry, ...]]]:
    """By kind and chassis, and then by the design's name."""
    found: dict[tuple[str, str], dict[str, tuple[Entry, ...]]] = defaultdict(dict)
    for kind, table in tomllib.loads((files(__package__) / "starter_weights.toml").read_text("utf-8")).items():
        for chassis, models in table.items():
            for model, text in models.items():
                found[kind, chassis][full_name(chassis, model)] = tuple(map(_entry, text.split()))
    return dict(found)


def _listed(given: tuple[Entry, ...], faction: str, year: int) -> int:
    now = {entry.code: entry.weight for entry in given if year >= entry.since}
    weight = next((now[code] for code in CODES[faction] if code in now), 0)
    return max(weight, *(now.get(house, 0) // 3 for house in _HOUSES)) if faction in _MIXED else weight


@lru_cache(maxsize=32_768)
def commonness(faction: str, year: int, kind: str, chassis: str, name: str, introduced: int | None) -> float:
    """From 0, for a design that the faction does not field, to 9. An imported variant follows its chassis, at half."""
    models = entries().get((kind, chassis))
    if not models or faction not in CODES:
        return ORDINARY
    if name not in models:
        return max(_listed(given, faction, year) for given in models.values()) / 2
    weight = _listed(models[name], faction, year)
    return weight / 2 if introduced and year - introduced < _NEW_FOR else weight
