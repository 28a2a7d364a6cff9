"""Who fights whom, and where."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources
from itertools import islice
from typing import Any

from rules.dice import Dice
from rules.factions import FACTIONS
from rules.generator.chance import below, pick, shuffled

FEWEST_PLACES = 4


@cache
def words(name: str) -> dict[str, Any]:
    return tomllib.loads((resources.files("rules.generator") / f"{name}.toml").read_text("utf-8"))


@dataclass(frozen=True)
class Place:
    name: str
    realm: str = ""


@dataclass(frozen=True)
class Setting:
    """What the campaign has to offer. An enemy that is listed twice is twice as likely."""

    year: int
    faction: str = "mercenary"
    enemies: Sequence[str] = ()
    places: Sequence[Place] = ()


@dataclass(frozen=True)
class Person:
    title: str
    given: str
    family: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, (self.title, self.given, self.family)))

    @property
    def short(self) -> str:
        return self.family or self.given


@dataclass(frozen=True)
class Cast:
    enemy: str
    leader: Person
    contact: Person
    ally: str


def adjective(faction: str) -> str:
    """As in "the Lyran column"."""
    return str(words("scenery")["adjectives"].get(faction) or FACTIONS[faction].name.removeprefix("Clan "))


def _enemy(dice: Dice, setting: Setting) -> str:
    """One time in six it is new to the campaign. Only hired guns fight their own kind."""
    eras = words("scenery")["enemies"]
    of_the_day = [key for era in eras if era["from"] <= setting.year <= era["to"] for key in era["factions"]]
    for choices in (setting.enemies if below(dice, 6) else (), of_the_day):
        if others := [key for key in choices if key != setting.faction or key == "mercenary"]:
            return str(pick(dice, others))
    return "mercenary"


def cast_for(dice: Dice, setting: Setting, enemy: str = "") -> Cast:
    enemy = enemy or _enemy(dice, setting)
    people = words("scenery")["people"]
    given, family = shuffled(dice, people["given"]), shuffled(dice, people["family"])

    def person(faction: str, titles: str) -> Person:
        if FACTIONS[faction].clan:
            return Person(pick(dice, people[f"clan_{titles}"]), next(given))
        return Person(pick(dice, people.get(f"{faction}_{titles}", people[titles])), next(given), next(family))

    local = "mercenary" if enemy == "militia" else "militia"
    ally = local if setting.faction in ("mercenary", enemy) else setting.faction
    return Cast(enemy, person(enemy, "leaders"), person(setting.faction, "contacts"), ally)


def made_up_places(dice: Dice, setting: Setting) -> list[Place]:
    """As many worlds as a young campaign lacks."""
    known = {place.name.casefold() for place in setting.places}
    unused = (name for name in words("scenery")["worlds"] if name.casefold() not in known)
    return [Place(name) for name in islice(shuffled(dice, unused), max(0, FEWEST_PLACES - len(known)))]


def realm_for(dice: Dice, setting: Setting, enemy: str) -> str:
    """For a world that has none: the force's side of the border, or the enemy's."""
    realms = [key for key in (setting.faction, enemy) if key not in words("scenery")["landless"]]
    return pick(dice, realms or ["periphery"])
