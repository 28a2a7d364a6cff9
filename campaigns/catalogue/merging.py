"""Merges what several files say of one design, so that the order of imports does not matter."""

from typing import Any

from campaigns.catalogue.models import Design
from campaigns.catalogue.names import chassis_names, has_squad_size, names_in, with_aliases
from campaigns.formats.blk import BLK
from campaigns.formats.mtf import MTF
from campaigns.formats.unit_lists import MEGAMEK, MEKBAY, UNITS_TXT
from rules.units import TROOPS

# A design's fields by name. Its build is JSON text with sorted keys, which is quick to compare and small to hold.
Record = dict[str, Any]

NO_BUILD = "{}"
OPTIONAL = ("year", "bv", "cost", "walk", "jump")
IMPORTED = (
    *Design().figures(),
    *("weight_class", "unofficial", "search", "source", "base_guessed", "from_file", "starter"),
    *("bv_worked", "cost_worked"),
)
WORKED = ("bv", "cost")
DESIGN_FILES = (MTF, BLK)
# MekBay's figures are always current, a MegaMek export may be years old, and Units.txt prices no ammunition.
TRUST = {MEKBAY: 3, MEGAMEK: 2, UNITS_TXT: 1}
_NAME = ("name", "chassis", "search")
_FROM_FILES = ("tons", "weight_class", "troopers", "motive", "omni", "year", "walk", "jump", "build")


def merged(old: Record, new: Record) -> Record:
    """A list gives BV, cost and rules level, and a design file the rest."""
    merge = _with_file if new["source"] in DESIGN_FILES else _with_list
    result = _with_worked(merge(_published(old), _published(new)), new, old)
    fullest = max((result, new, old), key=lambda record: _fullness(record, result))
    search = with_aliases(fullest["search"], names_in(old["search"])[1])
    return {**result, **{name: fullest[name] for name in _NAME}, "search": search, "starter": old["starter"]}


def _published(record: Record) -> Record:
    """Without the figures that we worked out."""
    worked = [name for name in WORKED if record[f"{name}_worked"]]
    return {**record, **dict.fromkeys(worked), **{f"{name}_worked": False for name in worked}}


def _with_worked(result: Record, *sources: Record) -> Record:
    """What nobody has published takes the figure that was worked out from the build that it now has."""
    for source in (each for each in sources if each["build"] == result["build"]):
        for name in (name for name in WORKED if result[name] is None and source[f"{name}_worked"]):
            result = {**result, name: source[name], f"{name}_worked": True}
    return result


def _fullness(record: Record, chosen: Record) -> bool:
    """Whether it has the chosen name, with a Clan 'Mech's second name or a squad size added."""
    both_names = chosen["chassis"] != record["chassis"] and chosen["chassis"] in chassis_names(
        record["kind"], record["chassis"]
    )
    return both_names or (has_squad_size(record["name"]) and not has_squad_size(chosen["name"]))


def _with_list(old: Record, new: Record) -> Record:
    """The more trusted of the two, or else the new one, with its gaps filled from the other."""
    listed = old["source"] not in DESIGN_FILES
    old_wins = listed and _trust(old) > _trust(new)
    best, other = (old, new) if old_wins else (new, old)
    if best["unofficial"] != other["unofficial"] and (listed or old["unofficial"]):
        return best
    result = {**best, **{name: other[name] for name in OPTIONAL if best[name] is None}, "build": old["build"]}
    if best["base_guessed"] and (other is old or not other["base_guessed"]):
        result["tech_base"] = other["tech_base"]
    return _overlaid(result, old) if old["from_file"] else result


def _trust(record: Record) -> tuple[bool, int]:
    return not record["unofficial"], TRUST.get(record["source"], 0)


def _with_file(old: Record, new: Record) -> Record:
    if old["source"] in TRUST or old["starter"]:
        if new["unofficial"] and not old["unofficial"]:
            return old
        return {**_overlaid(old, new), "bv": old["bv"] or new["bv"]}
    gaps = {name: old[name] for name in OPTIONAL if new[name] is None}
    return {**new, **gaps, "build": old["build"] if new["build"] == NO_BUILD else new["build"]}


def _overlaid(listed: Record, file: Record) -> Record:
    given = {name: file[name] for name in _FROM_FILES if file[name] not in (None, NO_BUILD)}
    # The tons of troops are only worked out from their file.
    if not file["tons"] or (file["kind"] in TROOPS and listed["tons"]):
        del given["tons"]
    if not file["base_guessed"]:
        given.update(tech_base=file["tech_base"], base_guessed=False)
    return {**listed, **given, "from_file": True}


def absorbed(kept: Record, former: Record) -> Record:
    """One design under its present name and a former one, which only fills its gaps."""
    both, kept, former = (kept, former), _published(kept), _published(former)
    gaps = {name: former[name] for name in OPTIONAL if kept[name] is None}
    if kept["build"] == NO_BUILD:
        gaps["build"] = former["build"]
    if (
        kept["source"] in DESIGN_FILES
        and former["source"] in TRUST
        and not (kept["unofficial"] or former["unofficial"])
    ):
        gaps["rules_level"] = former["rules_level"]
    own, aliases = names_in(former["search"])
    search = with_aliases(kept["search"], [own[0], *aliases])
    return _with_worked({**kept, **gaps, "search": search, "starter": kept["starter"] or former["starter"]}, *both)
