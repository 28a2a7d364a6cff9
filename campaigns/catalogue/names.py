"""One design has many spellings. These functions bring them together."""

import re
import unicodedata
from collections.abc import Iterable

from rules.units import Kind

_STANDARD = re.compile(r"\(standard\)", re.IGNORECASE)
_WORD = re.compile("[a-z0-9]+")
_SQUAD_SIZE = re.compile(r"\(sqd ?\d\)", re.IGNORECASE)
# "Mad Cat (Timber Wolf)" has a second name. "Snow Fox (Omni)" and "Ymir (3075 Version)" are other machines.
_TWO_NAMES = re.compile(r"([^()]+) \((?!omni\)|standard\))([^()\d]{3,})\)", re.IGNORECASE)
# Older lists put the other name first.
_RENAMED = {"bloodasp": "Star Adder", "glassspider": "Galahad"}


def words(text: str) -> list[str]:
    """Without case, accents or punctuation, and without "(Standard)", which newer lists leave out."""
    if text.isascii():
        return _WORD.findall(_STANDARD.sub(" ", text).lower().replace("'", ""))
    plain = unicodedata.normalize("NFKD", _STANDARD.sub(" ", text)).casefold()
    kept = (letter for letter in plain if not unicodedata.combining(letter) and letter not in "'’")
    return "".join(letter if letter.isalnum() else " " for letter in kept).split()


def squashed(text: str) -> str:
    return "".join(words(text))


def full_name(chassis: str, model: str) -> str:
    return chassis if not model or _STANDARD.fullmatch(model) else f"{chassis} {model}"


def chassis_names(kind: str, chassis: str) -> list[str]:
    both = _TWO_NAMES.fullmatch(chassis) if kind == Kind.MECH else None
    return list(both.groups()) if both else [chassis]


def spellings(kind: str, chassis: str, name: str) -> list[str]:
    """The full name, and then the name under each of a Clan 'Mech's two."""
    model = name.removeprefix(chassis)
    return list(dict.fromkeys([name, *(each + model for each in chassis_names(kind, chassis))]))


def key_of(kind: str, chassis: str, model: str, troopers: int) -> str:
    """Battle armor comes in several squad sizes, which only newer lists write into the name."""
    first = chassis_names(kind, chassis)[0]
    parts = words(f"{_RENAMED.get(squashed(first), first)} {_SQUAD_SIZE.sub('', model)}")
    # Spacing counts only after a Roman numeral: the Marauder II C is not the Marauder IIC.
    name = "".join(f"{part}." if part in ("i", "ii", "iii") else part for part in parts)
    return f"{kind}:{name}:{troopers}" if kind == Kind.BATTLE_ARMOR else f"{kind}:{name}"


def search_text(kind: str, chassis: str, name: str, troopers: int = 0) -> str:
    """Each word after a space, and then each whole spelling between bars."""
    whole = [*spellings(kind, chassis, name), _SQUAD_SIZE.sub("", name)]
    if kind == Kind.BATTLE_ARMOR and troopers:
        whole.append(f"{whole[-1]} Sqd{troopers}")
    return f" {' '.join(words(name))} |{'|'.join(dict.fromkeys(map(squashed, whole)))}|"


def names_in(search: str) -> tuple[list[str], list[str]]:
    """A design's own spellings, the full name first, and the names that it had before or has been given since."""
    own, _, others = search.partition("~")
    return own.split("|")[1:-1], others.split("|")[1:-1]


def with_aliases(search: str, aliases: Iterable[str]) -> str:
    """They follow a ~, so that whatever searches the spellings finds them too."""
    own, known = names_in(search)
    others = sorted({*known, *aliases} - {own[0], ""})
    return f"{search.partition('~')[0]}~|{'|'.join(others)}|" if others else search.partition("~")[0]


def has_squad_size(name: str) -> bool:
    return bool(_SQUAD_SIZE.search(name))


def turnings(name: str) -> list[str]:
    """The name squashed, and then with its first words moved to the end: books write "AS7-D Atlas"."""
    parts = words(name)
    return ["".join(parts[place:] + parts[:place]) for place in range(min(len(parts), 6))]
