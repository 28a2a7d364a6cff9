"""Skills, wounds, damage and abilities, as people type them into a spreadsheet."""

import re
from decimal import Decimal

from campaigns.formats.cells import BadRow, number, quoted, whole
from campaigns.formats.force_lists import EQUIPMENT_SORTS, WORST_SKILL, Equipment
from campaigns.formats.sheet import label
from rules.chaos.crews import DEADLY_WOUNDS, TITLES
from rules.chaos.infantry import REMINDERS
from rules.names import name_of
from rules.units import Damage, Kind, Quirk, RulesLevel

_PAIR = re.compile(r"['(]?g? ?0?(\d) ?[/\\|:,\-–⁄ ] ?p? ?(?:0?(\d)|[-–—])\)?(?: \(?[a-z]{4,8}\)?)?", re.ASCII)
_EXPERIENCE = {"green": (5, 6), "regular": (4, 5), "veteran": (3, 4), "elite": (2, 3)}
_MONTH = r"(?:jan|feb|fév|m[aä]r|mrz|a[pvb]r|ma[iy]|mei|ju[nli]|aug|ago|aoû|ene)[a-zéû]{0,7}\.?"
_DATE = re.compile(
    r"\d{1,4}[-/.] ?\d{1,2}[-/.] ?\d{1,4}\b.*"
    rf"|\d{{1,2}}[-/. ]{{0,2}}{_MONTH}([-/., ]{{1,2}}\d{{2,4}})?"
    rf"|{_MONTH}[-/ ]?\d{{1,4}}(,? \d{{4}})?"
    # A date's serial number, from 2009 to 2063.
    r"|[45]\d,?\d{3}"
)
_DAMAGE = {
    **dict.fromkeys(["none", "no", "ok", "undamaged", "intact", "ready", "operational", "active", "0"], Damage.NONE),
    # BTForceManager's word for work other than repairs.
    "unavailable": Damage.NONE,
    **dict.fromkeys(["minor", "light", "armor", "armoronly", "damaged"], Damage.MINOR),
    **dict.fromkeys(["heavy", "internal", "moderate", "repairing"], Damage.HEAVY),
    **dict.fromkeys(["crippled", "inoperable", "disabled"], Damage.CRIPPLED),
    **dict.fromkeys(["destroyed", "wreck", "wrecked", "salvage"], Damage.DESTROYED),
}
DEAD = {"dead", "kia", "killed", "killedinaction", "deceased"}
# Only a person's status is ever one of these.
CREW_STATUSES = DEAD | {"alive", "mia", "pow", "wia", "wounded", "injured", "retired"}
_WELL = {"", "active", "alive", "ok", "ready", "healthy", "fit"}
_YES = {"yes", "y", "x", "true", "1", "commander", "co"}
YES_OR_NO = _YES | {"", "no", "n", "false", "0"}
_ROLES = {label(title): kind for kind, title in TITLES.items()}
_RANK = re.compile(
    r"((recruit|private|corporal|sergeant|lieutenant|leftenant|captain|hauptmann|major|colonel|general|subaltern|cadet"
    r"|master|staff|first|second|senior|junior|lance|warrant|officer|class|star|point|commander|kommandant"
    r"|me(ch|k)warrior|warrior) )+(?=\S)",
    re.IGNORECASE,
)
_EQUIPMENT = re.compile(
    rf"(?:([1-9]\d{{0,2}}) [×x] )?(.{{1,160}}?) \(({'|'.join(EQUIPMENT_SORTS.values())})\)(?:; ?|$)"
)
_CALLSIGN = re.compile(r' "([^"]{1,40})"')


def skills_in(text: str) -> tuple[int | None, int | None]:
    """In the order written. Infantry may lack the second."""
    plain = text.lower()
    if not any(map(str.isalnum, plain)) or plain == "n/a":
        return None, None
    if plain in _EXPERIENCE:
        return _EXPERIENCE[plain]
    if _DATE.fullmatch(plain):
        raise BadRow(
            f"its skills read {quoted(text)}: the spreadsheet has turned skills such as 4/5 into a date. "
            "Format that column as text, and type them again"
        )
    pair = _PAIR.fullmatch(plain) or _PAIR.fullmatch(re.sub(r"^[a-z]{4,8} ", "", plain))
    if not pair or max(int(pair[1]), int(pair[2] or 0)) > WORST_SKILL:
        raise BadRow(f"its skills, {quoted(text)}, are not two numbers from 0 to {WORST_SKILL}, such as 4/5")
    return int(pair[1]), int(pair[2]) if pair[2] else None


def wounds_in(text: str) -> int | None:
    if label(text) in DEAD:
        return DEADLY_WOUNDS
    return whole(text, "count of wounds", DEADLY_WOUNDS)


def damage_in(text: str) -> Damage | None:
    plain = label(text)
    level = _DAMAGE.get(plain) or _DAMAGE.get(plain.removesuffix("damage"))
    if plain and not level:
        raise BadRow(f"its damage, {quoted(text)}, is not none, minor, heavy, crippled or destroyed")
    return level


def is_damage(text: str) -> bool:
    return label(text).removesuffix("damage") in _DAMAGE


def is_dead(status: str) -> bool:
    if label(status) not in DEAD | _WELL and not is_damage(status):
        raise BadRow(f"its status, {quoted(status)}, is neither Active nor KIA, and was left out")
    return label(status) in DEAD


def is_yes(text: str, what: str) -> bool:
    if label(text) not in YES_OR_NO:
        raise BadRow(f"its {what}, {quoted(text)}, is not yes or no")
    return label(text) in _YES or text in ("✓", "✔", "*", "★")


def role_in(text: str) -> Kind | None:
    return _ROLES.get(label(text))


def without_rank(name: str) -> str:
    return name[rank.end() :] if (rank := _RANK.match(name)) else name


def name_and_callsign(name: str) -> tuple[str, str]:
    """MekHQ puts a callsign within the name, in quotes."""
    found = _CALLSIGN.search(name)
    return (name.replace(found[0], "", 1), found[1]) if found else (name, "")


def quirk_in(text: str) -> str:
    quirk = next((quirk.value for quirk in Quirk if label(text).startswith(quirk)), "")
    if not quirk and label(text) not in ("", "none"):
        raise BadRow(f"its quirk, {quoted(text)}, is not easy or difficult")
    return quirk


def ammo_in(total: str, by_level: str) -> dict[str, Decimal] | None:
    """`by_level` reads "Standard 1.5; Advanced 1". If someone has changed the total alone, that stands."""
    tons, parts = number(total, "ammunition spent", decimal_mark="."), {}
    for part in filter(None, map(str.strip, by_level.split(";"))):
        level, _, amount = part.partition(" ")
        if level.lower() not in list(RulesLevel):
            raise BadRow(f"its ammunition, {quoted(by_level)}, is not tons by rules level, such as Standard 1.5")
        parts[level.lower()] = number(amount, "ammunition spent", decimal_mark=".") or Decimal(0)
    if parts and tons in (None, sum(parts.values())):
        return parts
    return None if tons is None else {"": tons} if tons else {}


def equipment_in(text: str) -> tuple[Equipment, ...]:
    found, sorts = list(_EQUIPMENT.finditer(text)), {title: sort for sort, title in EQUIPMENT_SORTS.items()}
    if "".join(each[0] for each in found) != text or not text.isprintable():
        raise BadRow(f"its equipment, {quoted(text)}, is not a list such as 2 × AC/5 (field gun)")
    return tuple(Equipment(each[2], sorts[each[3]], int(each[1] or 1)) for each in found)


def specializations_in(text: str) -> tuple[str, ...]:
    """By their keys in our rules, which are not always their names."""
    keys = {label(name_of(key)): key for key in REMINDERS}
    return tuple(dict.fromkeys(keys.get(label(name), name) for name in abilities_in(text)))


def abilities_in(text: str) -> tuple[str, ...]:
    """A remark in brackets, such as a specialist's weapon, is dropped."""
    names = re.split(r"[,;/|+&]| and ", re.sub(r"\([^)]*\)", "", text.lower()))
    keys = ("_".join(re.findall(r"[a-z0-9]+", name)) for name in names)
    return tuple(dict.fromkeys(key for key in keys if key not in ("", "none")))
