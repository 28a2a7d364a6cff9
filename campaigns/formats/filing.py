"""Whose table it is, and for what, as far as its title and folders say."""

import re
from dataclasses import dataclass, fields
from pathlib import PurePosixPath

from campaigns.formats.cells import tidy

# The first that fits decides, so the "Wolf's Dragoons" stand before "Wolf".
_FACTIONS = {
    "mercenary": "mercenary|mercenaries|mercs?|wolfs dragoons|kell hounds",
    "capellan_confederation": "capellan|liao|ccaf",
    "draconis_combine": "draconis combine|kurita|dcms|draconis(?! march)",
    "federated_suns": "federated suns|fed ?suns|davion|affs",
    "free_worlds_league": "free worlds?|marik|fwlm?",
    "lyran_commonwealth": "lyran|steiner|laaf|lcaf",
    "free_rasalhague_republic": "free rasalhague|rasalhague(?! dominion)|frr|kungsarme",
    "republic_of_the_sphere": "republic of the sphere|rots(?! and)|raf",
    "word_of_blake": "word of blake|wob",
    "comstar": "comstar|com ?guards?",
    "magistracy_of_canopus": "canopus|magistracy|canopian",
    "marian_hegemony": "marian",
    "outworlds_alliance": "outworlds",
    "taurian_concordat": "taurian",
    "pirates": "pirates?",
    "clan_diamond_shark": "diamond shark|sea fox",
    "clan_ghost_bear": "ghost bear|rasalhague dominion",
    "clan_hells_horses": "hells horses?",
    "clan_jade_falcon": "jade falcon",
    "clan_nova_cat": "nova cat",
    "clan_smoke_jaguar": "smoke jaguar",
    "clan_snow_raven": "snow raven|raven alliance",
    "clan_steel_viper": "steel viper",
    "clan_wolf": "wolf(?! in exile)",
    "homeworld_clans": "home ?worlds? clans?|home clans?",
    "star_league": "star league|sldf",
    "militia": "^(planetary )?militia",
    "periphery": "^(general |independent |minor )?periphery",
}
_KINDS = {
    "protomech": "proto ?(me(ch|k))?s?",
    "battle_armor": "battle ?armou?r|ba|elementals",
    "infantry": "infantry",
    "dropship": "drop ?ships?",
    "jumpship": "jump ?ships?",
    "fighter": "aero(space)?|fighters?|asf|omnifighters?",
    "vehicle": "vehicles?|tanks?|vtols?|vees?",
    "mech": "(battle|omni|industrial)?me(ch|k)s?",
}
_WEIGHTS = {"light": "light(?! horse)", "medium": "medium", "heavy": "heavy", "assault": "assault"}
_RATINGS = {
    # A lone letter counts where it cannot be the article.
    "a": "front ?line|keshik|a$|a (?=rat|omni|me[ck]|battle|veh|tank|aero|fight|light|medium|heavy|assault|fmu|[0-9])",
    "b": "(second|2nd) ?line|b",
    "c": "solahma|c",
    "d": "provisional garrison|pgc|d",
    "f": "f",
}
_PATTERNS = {
    name: [(key, re.compile(rf"\b({words})\b")) for key, words in meanings.items()]
    for name, meanings in (("faction", _FACTIONS), ("rating", _RATINGS), ("kind", _KINDS), ("weight_class", _WEIGHTS))
}
_YEAR = re.compile(r"\b(2[3-9][0-9]{2}|3[0-2][0-9]{2})\b")


@dataclass(frozen=True)
class Place:
    """A table with no faction is never rolled on. A blank in any other part means any."""

    faction: str = ""
    rating: str = ""
    kind: str = ""
    weight_class: str = ""

    def over(self, other: "Place") -> "Place":
        """This, with its blanks filled from the other."""
        return Place(*(getattr(self, part.name) or getattr(other, part.name) for part in fields(self)))


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[a-z0-9]+", tidy(text[:300]).lower().replace("'s", "s")))


def place_in(text: str) -> Place:
    plain = _plain(text)
    found = {name: [key for key, pattern in each if pattern.search(plain)] for name, each in _PATTERNS.items()}
    # "Light and medium" is neither.
    clear = {name: keys for name, keys in found.items() if len(keys) == 1 or (keys and name in ("faction", "kind"))}
    return Place(**{name: keys[0] for name, keys in clear.items()})


def place_of(title: str, path: str = "") -> tuple[Place, int | None]:
    """With its year. The title counts first, then the file's name, then each folder from the nearest outward."""
    file = PurePosixPath(path)
    folders = list(reversed(file.parent.parts))
    place = place_in(title).over(place_in(file.stem))
    for folder in folders:
        # A folder such as "(3067) - FM Periphery" names the book that many factions' tables come from.
        if not _YEAR.search(folder):
            place = place.over(place_in(folder))
    years = (int(found[0]) for text in (title, file.stem, *folders) if (found := _YEAR.search(text)))
    return place, next(years, None)
