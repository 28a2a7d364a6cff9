"""What players call the rules' keys, and the bits of grammar that messages need."""

from collections.abc import Iterable

_SPECIAL = {
    "mech": "'Mech",
    "protomech": "ProtoMech Point",
    "dropship": "DropShip",
    "jumpship": "JumpShip",
    "inner_sphere": "Inner Sphere",
    "level_ii": "Level II",
    "wp": "WP",
    "sp": "SP",
    "cp": "CP",
    "cbills": "C-bills",
    "ab": "Class A/B refit",
    "cd": "Class C/D refit",
    "ef": "Class E/F refit",
    "omni": "Omni reconfiguration",
    "easy": "Easy to Maintain",
    "difficult": "Difficult to Maintain",
    "multi_tasker": "Multi-Tasker",
    "anti_mech": "Anti-'Mech Training",
    "bridge_builders": "Bridge-Builders",
    "scuba": "SCUBA",
    "xenoplanetary": "Xenoplanetary Training",
    "take_the_position": "Take the Position",
    "battle_armor": "Battle armor",
}


def name_of(key: str) -> str:
    return _SPECIAL.get(key) or key.replace("_", " ").title()


def choices(keys: Iterable[str]) -> list[tuple[str, str]]:
    return [(str(key), name_of(key)) for key in keys]


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], last: str = "and") -> str:
    *most, final = list(words) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def one(thing: object) -> str:
    """Such as "an assault 'Mech"."""
    return f"{'an' if str(thing)[:1].lower() in 'aeiou' else 'a'} {thing}"


def upper_first(text: str) -> str:
    """Unlike `str.capitalize`, it leaves names and abbreviations as they are."""
    return text[:1].upper() + text[1:]


def lower_first(text: str) -> str:
    return text[:1].lower() + text[1:]
