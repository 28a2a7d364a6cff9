"""The factions that a force can serve, and whose realms a track can be fought in."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Faction:
    name: str
    clan: bool = False


FACTIONS = {
    "mercenary": Faction("Mercenary"),
    "capellan_confederation": Faction("Capellan Confederation"),
    "draconis_combine": Faction("Draconis Combine"),
    "federated_suns": Faction("Federated Suns"),
    "free_worlds_league": Faction("Free Worlds League"),
    "lyran_commonwealth": Faction("Lyran Commonwealth"),
    "free_rasalhague_republic": Faction("Free Rasalhague Republic"),
    "republic_of_the_sphere": Faction("Republic of the Sphere"),
    "star_league": Faction("Star League"),
    "comstar": Faction("ComStar"),
    "word_of_blake": Faction("Word of Blake"),
    "magistracy_of_canopus": Faction("Magistracy of Canopus"),
    "marian_hegemony": Faction("Marian Hegemony"),
    "outworlds_alliance": Faction("Outworlds Alliance"),
    "taurian_concordat": Faction("Taurian Concordat"),
    "periphery": Faction("Independent Periphery"),
    "militia": Faction("Planetary Militia"),
    "pirates": Faction("Pirates"),
    "clan_diamond_shark": Faction("Clan Diamond Shark", clan=True),
    "clan_ghost_bear": Faction("Clan Ghost Bear", clan=True),
    "clan_hells_horses": Faction("Clan Hell's Horses", clan=True),
    "clan_jade_falcon": Faction("Clan Jade Falcon", clan=True),
    "clan_nova_cat": Faction("Clan Nova Cat", clan=True),
    "clan_smoke_jaguar": Faction("Clan Smoke Jaguar", clan=True),
    "clan_snow_raven": Faction("Clan Snow Raven", clan=True),
    "clan_steel_viper": Faction("Clan Steel Viper", clan=True),
    "clan_wolf": Faction("Clan Wolf", clan=True),
    "homeworld_clans": Faction("Homeworld Clans", clan=True),
}


def named(key: str) -> str:
    return FACTIONS[key].name if key in FACTIONS else key


def choices() -> list[tuple[str, str]]:
    return [(key, faction.name) for key, faction in FACTIONS.items()]
