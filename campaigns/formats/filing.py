"""Whose table it is, and for what, as far as its title and folders say."""

import re
from dataclasses import dataclass, fields
from functools import lru_cache
from pathlib import PurePosixPath

from campaigns.formats.cells import tidy

# The first that fits decides, so the "Wolf's Dragoons" stand before "Wolf".
_FACTIONS = {
    "mercenary": "mercenary|mercenaries|mercs?|wolfs dragoons|kell hounds",
    "capellan_confederation": "capellan(?! (and )?(draconis )?march)|liao|ccaf",
    "draconis_combine": "draconis combine|kurita|dcms|draconis(?! march)",
    "federated_suns": "federated suns|fed ?suns|davion|affs",
    "free_worlds_league": "free worlds?|marik|fwlm?",
    "lyran_commonwealth": "lyran|steiner|laaf|lcaf",
    "free_rasalhague_republic": "free rasalhague|rasalhague(?! dominion)|frr|kungsarme",
    "republic_of_the_sphere": "republic of the sphere|republic armed forces|rots(?! and)|raf|^(the )?republic$",
    "word_of_blake": "word of blake|wob",
    "comstar": "com ?star|com ?guards?",
    "magistracy_of_canopus": "canopus|magistracy|canopian",
    "marian_hegemony": "marian",
    "outworlds_alliance": "outworlds",
    "taurian_concordat": "taurian",
    "pirates": "pirates?",
    "clan_diamond_shark": "diamond shark|sea fox",
    "clan_ghost_bear": "ghost bear|rasalhague dominion",
    "clan_hells_horses": "hells? horses?",
    "clan_jade_falcon": "jade falcon",
    "clan_nova_cat": "nova cat",
    "clan_smoke_jaguar": "smoke jaguar",
    "clan_snow_raven": "snow raven|raven alliance",
    "clan_steel_viper": "steel viper",
    "clan_wolf": "wolf(?! in exile| empire| hunters)",
    "homeworld_clans": "home ?worlds? clans?|home clans?",
    "star_league": "star league|sldf",
    "militia": "^(planetary )?militia",
    "periphery": "^(general |independent |minor )?periphery",
}
# States, Clans and commands that Warchest has no faction for, under the nearest that it has.
_STAND_INS = {
    "mercenary": "eridani|gray death|northwind|highlanders|mccarrons|waco rangers|wolf hunters|band of five",
    "capellan_confederation": "st ives|saint ives|tikonov|sarna|warrior houses?|death commandos?|aurigan",
    "draconis_combine": "rasalhague|ronin|dragons fury",
    "federated_suns": "federated commonwealth|fed ?com|affc|swordsworn|filtvelt|(capellan|draconis|crucis) march",
    "free_worlds_league": "andurien|oriente|regulan|regulus|rim commonality|tamarind|orloff",
    "lyran_commonwealth": "stormhammers?|skye|arc royal|tamar pact",
    "star_league": "terran hegemony|hegemony armed forces|royal",
    "clan_nova_cat": "spirit cats?",
    "clan_wolf": "wolf in exile|wolf empire|steel wolves",
    "homeworld_clans": (
        "blood spirit|burrock|cloud cobra|coyote|fire mandrill|goliath scorpion|ice hellion|mongoose|star adder"
        "|stone lion|widowmaker|wolverine(?! wvr)|escorpion|imperio|scorpion empire|the society|^society"
    ),
    "pirates": "bandits?|dark caste|oberon|tortuga|valkyrate|circinus",
    "periphery": (
        "rim worlds?|amaris|rwr|nueva castill?e|umayyad|castill?ian|hanseatic|hansa|calderon|fronc|niops|lothian"
        "|illyrian|rim collection|rim territories|randis|jarnfolk|chainelane|new st andrews|astrokaszy|elysian"
        "|mica majority|franklin fiefs|periphery (general|states?|realms?|other)|(deep|other) periphery"
    ),
    "militia": "militia|pentagon|chaos march|inner sphere general|general inner sphere|is general",
}
# A table for all the Clans, or all the Inner Sphere, serves the faction that stands for no one of them.
_GENERAL = {"homeworld_clans": "clans?", "militia": "inner sphere"}
# Until then it was a district of the Combine.
_RASALHAGUE_FREED = 3034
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


def _patterns(meanings: dict[str, str]) -> list[tuple[str, re.Pattern[str]]]:
    return [(key, re.compile(rf"\b({words})\b")) for key, words in meanings.items()]


_PATTERNS = {"rating": _patterns(_RATINGS), "kind": _patterns(_KINDS), "weight_class": _patterns(_WEIGHTS)}
_OWN, _NEAREST, _BROADEST = map(_patterns, (_FACTIONS, _STAND_INS, _GENERAL))
# A table that says "Free Rasalhague" is the Republic's even so: its year is the start of a range.
_DISTRICT = re.compile("(?<!free )rasalhague")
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


def _faction(texts: list[str], year: int | None) -> tuple[str, bool]:
    """Whose the first text that names anyone says it is, and whether that faction only stands in for its owner."""
    plains = [_plain(text) for text in texts]
    too_early = year is not None and year < _RASALHAGUE_FREED
    for plain in plains:
        own = _DISTRICT.sub("", plain) if too_early else plain
        if key := next((key for key, pattern in _OWN if pattern.search(own)), ""):
            return key, False
    for patterns in (_NEAREST, _BROADEST):
        for plain in plains:
            if key := next((key for key, pattern in patterns if pattern.search(plain)), ""):
                return key, True
    return "", False


def _sort_in(text: str) -> Place:
    plain = _plain(text)
    found = {name: [key for key, pattern in each if pattern.search(plain)] for name, each in _PATTERNS.items()}
    # "Light and medium" is neither.
    return Place(**{name: keys[0] for name, keys in found.items() if len(keys) == 1 or (keys and name == "kind")})


def place_in(text: str) -> Place:
    """What a heading says, which stands under a title."""
    faction, stands_in = _faction([text], _year_in([text]))
    return Place("" if stands_in else faction).over(_sort_in(text))


def _year_in(texts: list[str]) -> int | None:
    return next((int(found[0]) for text in texts if (found := _YEAR.search(text))), None)


def _clues(title: str, path: str) -> tuple[list[str], int | None]:
    """The title, the file's name, and each folder from the nearest outward; and the first year in them."""
    file = PurePosixPath(path)
    folders = list(reversed(file.parent.parts))
    # A folder such as "(3067) - FM Periphery" names the book that many factions' tables come from.
    texts = [title, file.stem, *(folder for folder in folders if not _YEAR.search(folder))]
    return texts, _year_in([title, file.stem, *folders])


def place_of(title: str, path: str = "") -> tuple[Place, int | None]:
    """With its year."""
    texts, year = _clues(title, path)
    place = Place(_faction(texts, year)[0])
    for text in texts:
        place = place.over(_sort_in(text))
    return place, year


@lru_cache(maxsize=4096)
def stands_in_for(title: str, path: str) -> str:
    """The faction that `place_of` gives a table for want of its owner, or nothing if it is the faction's own."""
    faction, stands_in = _faction(*_clues(title, path))
    return faction if stands_in else ""
