"""Skills, wounds, damage and abilities, as people type them into a spreadsheet."""

import re

from campaigns.formats.cells import BadRow, quoted, whole
from campaigns.formats.force_lists import WORST_SKILL
from campaigns.formats.sheet import label
from rules.chaos.crews import DEADLY_WOUNDS
from rules.units import Damage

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
    **dict.fromkeys(["minor", "light", "armor", "armoronly"], Damage.MINOR),
    **dict.fromkeys(["heavy", "internal"], Damage.HEAVY),
    "crippled": Damage.CRIPPLED,
    **dict.fromkeys(["destroyed", "wreck", "wrecked"], Damage.DESTROYED),
}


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
    if label(text) in ("dead", "kia", "killed"):
        return DEADLY_WOUNDS
    return whole(text, "count of wounds", DEADLY_WOUNDS)


def damage_in(text: str) -> Damage | None:
    plain = label(text)
    level = _DAMAGE.get(plain) or _DAMAGE.get(plain.removesuffix("damage"))
    if plain and not level:
        raise BadRow(f"its damage, {quoted(text)}, is not none, minor, heavy, crippled or destroyed")
    return level


def abilities_in(text: str) -> tuple[str, ...]:
    """A remark in brackets, such as a specialist's weapon, is dropped."""
    names = re.split(r"[,;/|+&]| and ", re.sub(r"\([^)]*\)", "", text.lower()))
    keys = ("_".join(re.findall(r"[a-z0-9]+", name)) for name in names)
    return tuple(dict.fromkeys(key for key in keys if key not in ("", "none")))
