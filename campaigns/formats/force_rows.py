"""One row of a group's spreadsheet, as a unit with its crew."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from campaigns.formats import keywords, limits
from campaigns.formats.cells import BadRow, number, quoted, whole
from campaigns.formats.force_cells import (
    abilities_in,
    ammo_in,
    damage_in,
    equipment_in,
    is_damage,
    is_dead,
    is_yes,
    name_and_callsign,
    quirk_in,
    skills_in,
    specializations_in,
    without_rank,
    wounds_in,
)
from campaigns.formats.force_columns import COLUMNS, DETAILS, NAMES, SKILLS, Layout
from campaigns.formats.force_lists import WORST_SKILL, Machine
from campaigns.formats.sheet import label
from rules.chaos.crews import DEADLY_WOUNDS
from rules.units import Damage

_SKILLS_AFTER_NAME = re.compile(r"(.+?) [(\[]?(\d ?/ ?\d)[)\]]?")
_NOBODY = {"", "none", "na", "vacant", "unassigned", "nocrew", "nopilot"}
_PROSE = ("notes", "crew_notes", "equipment")

Cells = dict[str, str]


def cells_of(layout: Layout, line: int, cells: list[str]) -> Cells:
    row = dict.fromkeys([*COLUMNS, *DETAILS], "")
    row |= {name: cells[place] for name, place in layout.places.items() if place < len(cells)}
    return row | {name: layout.verbatim.get((line, layout.places.get(name, -1)), row[name]) for name in _PROSE}


def _name(row: Cells) -> str:
    unit, model = row["unit"], row["model"]
    if not label(model) or unit.lower().endswith(f" {model.lower()}"):
        return unit
    return model if f"{model.lower()} ".startswith(f"{unit.lower()} ") else f"{unit} {model}"


def _unless_nobody(name: str) -> str:
    return "" if (name.isascii() and label(name) in _NOBODY) or name in "–—" else name


def _read_names(unit: Machine, row: Cells, layout: Layout) -> None:
    """A pilot who has only a callsign goes by that."""
    name, first, last, callsign = (
        _unless_nobody(row[each]) for each in ("pilot", "first_name", "last_name", "callsign")
    )
    if not name or (not first and not name.endswith(last)):
        name = f"{name or first} {last}".strip()
    if "pilot" in layout.places and label(layout.heading(layout.places["pilot"])) == "assignedto":
        row["rank"] = row["rank"] or name.removesuffix(without_rank(name)).strip()
        name, callsign = name_and_callsign(without_rank(name))
    name = name or callsign
    if not any(row[each] for each in SKILLS) and (both := _SKILLS_AFTER_NAME.fullmatch(name)):
        name, row["skills"] = both.groups()
    unit.pilot = _unless_nobody(name)
    unit.callsign = "" if name and callsign.startswith(name) and not (row["pilot"] or first or last) else callsign


def _read_skills(unit: Machine, row: Cells) -> None:
    if row["gunnery"] or row["piloting"]:
        skills = [whole(row[name], name.title(), WORST_SKILL) for name in ("gunnery", "piloting")]
        unit.gunnery, unit.piloting = skills
        if unit.gunnery is None and unit.piloting is not None:
            raise BadRow("it has a Piloting skill, but its Gunnery is missing")
    elif row["reversed"]:
        unit.piloting, unit.gunnery = skills_in(row["reversed"])
    else:
        unit.gunnery, unit.piloting = skills_in(row["skills"])


def _bv(text: str, *, mekbay: bool) -> int | None:
    """MekBay writes a damaged unit's BV, and then the design's in brackets. People write the design's first."""
    both = re.fullmatch(r"(.+?) ?\((.+)\)", text)
    return whole(both[2 if mekbay else 1] if both else text, "BV", limits.BV) or None


def _damage(row: Cells) -> Damage | None:
    if is_yes(row["destroyed"], "cell under Destroyed"):
        return Damage.DESTROYED
    if row["damage"] or not (row["internal_damage"] or row["armor_damage"]):
        # One Status column may speak of the unit in some rows, and of the pilot in others.
        status = row["crew_status"] if is_damage(row["crew_status"]) else ""
        return damage_in(row["damage"]) or (None if damage_in(status) == Damage.NONE else damage_in(status))
    if number(row["internal_damage"], "internal damage"):
        return Damage.HEAVY
    return Damage.MINOR if number(row["armor_damage"], "armor damage") else Damage.NONE


def _figures(row: Cells, *, mekbay: bool) -> dict[str, Callable[[], object]]:
    return {
        "tons": lambda: number(row["tons"], "tonnage") or None,
        "bv": lambda: _bv(row["bv"], mekbay=mekbay),
        "wounds": lambda: wounds_in(row["wounds"]),
        "casualties": lambda: whole(row["casualties"], "count of casualties", 999),
        "xp": lambda: number(row["xp"], "XP", decimal_mark="."),
        "kills": lambda: whole(row["kills"], "count of kills", 9999),
        "edge": lambda: whole(row["edge"], "Edge", 99),
        "commander": lambda: is_yes(row["commander"], "cell under Commander"),
        "rank": lambda: _unless_nobody(row["rank"]),
        "lance": lambda: _unless_nobody(row["lance"]),
        "leads": lambda: is_yes(row["leads"], "cell under Lance leader"),
        "battles": lambda: whole(row["battles"], "count of battles", 9999),
        "crew_size": lambda: whole(row["crew_size"], "size hired for", limits.TONS) or None,
        "unit_kills": lambda: whole(row["unit_kills"], "count of the unit's kills", 9999),
        "downtime": lambda: whole(row["downtime"], "time in the shop", 99),
        "damaged_suits": lambda: whole(row["damaged_suits"], "count of damaged suits", 99),
        "damaged_items": lambda: whole(row["damaged_items"], "count of Experimental items hit", 999),
        "ammo": lambda: ammo_in(row["ammo"], row["ammo_by_level"]),
        "equipment": lambda: equipment_in(row["equipment"]),
        "quirk": lambda: quirk_in(row["quirk"]),
    }


def _details(row: Cells) -> dict[str, Callable[[], object]]:
    """Headings such as Type and Level mean many things, so what does not fit is no fault."""
    return {
        "kind": lambda: keywords.kind_of(row["kind"], row["subtype"]),
        "tech_base": lambda: keywords.base_of(row["tech_base"]),
        "rules_level": lambda: keywords.level_of(row["rules_level"]),
        "troopers": lambda: whole(row["troopers"], "", 999) or None,
        "year": lambda: whole(row["year"], "", limits.YEAR) or None,
        "cost": lambda: whole(row["cost"], "", limits.COST, rounding=True) or None,
        "walk": lambda: whole(row["walk"], "", limits.MOVEMENT),
        "jump": lambda: whole(row["jump"], "", limits.MOVEMENT),
    }


@contextmanager
def _noted(warnings: list[str], line: int) -> Iterator[None]:
    try:
        yield
    except BadRow as fault:
        warnings.append(f"Line {line}: {fault}.")


def machine_in(line: int, row: Cells, layout: Layout, warnings: list[str], *, mekbay: bool = False) -> Machine:
    """A cell that cannot be read is left unknown, with a warning, and the unit stays."""
    unit = Machine(_name(row), line, row["id"], row["nickname"], notes=row["notes"], crew_notes=row["crew_notes"])
    if len(unit.name) > limits.NAME:
        raise BadRow(f"its name, {quoted(unit.name)}, is longer than {limits.NAME} characters")
    _read_names(unit, row, layout)
    unit.skills_lost = unit.damage_lost = True
    with _noted(warnings, line):
        _read_skills(unit, row)
        unit.skills_lost = False
    named = not NAMES.isdisjoint(layout.places)
    unit.crewed = not named or bool(unit.pilot) or unit.skills_lost or unit.gunnery is not None
    if "abilities" in layout.places:
        unit.abilities = abilities_in(row["abilities"])
    if "specializations" in layout.places:
        unit.specializations = specializations_in(row["specializations"])
    for name, read in _figures(row, mekbay=mekbay).items():
        with _noted(warnings, line):
            setattr(unit, name, read())
    with _noted(warnings, line):
        unit.damage, unit.damage_lost = _damage(row), False
        if "damaged" in (label(row["damage"]), label(row["crew_status"])):
            raise BadRow('"Damaged" gives no level, and was read as minor damage')
    with _noted(warnings, line):
        unit.wounds = DEADLY_WOUNDS if is_dead(row["crew_status"]) else unit.wounds
    for name, read in _details(row).items():
        with suppress(BadRow):
            setattr(unit, name, read())
    return unit
