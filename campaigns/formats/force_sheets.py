"""Reads a group's own spreadsheet of units and crews, and MekBay's force export. docs/files.md describes them."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from campaigns.formats import keywords, limits
from campaigns.formats.cells import BadRow, number, quoted, whole
from campaigns.formats.force_cells import abilities_in, damage_in, skills_in, wounds_in
from campaigns.formats.force_columns import COLUMNS, CREW, DETAILS, Layout, layout_of, score
from campaigns.formats.force_lists import MOST_UNITS, TOO_MANY, WORST_SKILL, ForceList, Machine
from campaigns.formats.listed import Unreadable
from campaigns.formats.sheet import label
from campaigns.formats.text import lines_of
from campaigns.formats.workbook import MOST_ROWS, Grid, grid_of_lines, is_workbook, sheets_of
from rules.names import listed
from rules.units import Damage

SPREADSHEET = "spreadsheet"
MEKBAY_FORCE = "mekbay_force"
NO_UNIT_COLUMN = "No column is headed Unit, 'Mech or Chassis. Give the column of units one of those headings."
MOST_OF_ONE = 50
WORDS_IN_A_NAME = 10

_TOTAL = re.compile(r"(\w+ ){0,2}(sub-? ?)?totals?\b.{0,20}|sum\W*|average\W*|\d+( units| '?mechs)?", re.IGNORECASE)
# Designs end in "Star" and "Battalion" too, so those head a group only after a word that names groups.
_GROUP_WORD = (
    r"\d\w*|first|second|third|alpha|beta|bravo|charlie|gamma|delta|command|battle|assault|heavy|medium|light|striker?"
    r"|fire|support|recon|scout|reserve|elemental|'?mech|vehicle|armor|infantry"
)
_GROUP = re.compile(
    rf"#.*|.*:|((.* )?(lance|company|binary|trinary|level ii|reserves?)|(({_GROUP_WORD}) )*(star|battalion))"
    r"( \w)?( \(.*\))?",
    re.IGNORECASE,
)
_SKILLS_AFTER_NAME = re.compile(r"(.+?) [(\[]?(\d ?/ ?\d)[)\]]?")
_NOBODY = {"", "none", "na", "vacant", "unassigned", "nocrew", "nopilot"}

Cells = dict[str, str]


def grids_of(content: bytes) -> list[Grid]:
    return sheets_of(content) if is_workbook(content) else [grid_of_lines(lines_of(content), score)]


def likeliest(grids: list[Grid]) -> int:
    """The place of the sheet that looks most like a roster."""
    merits = [("unit" in layout.places, score(layout.header)) for layout in map(layout_of, grids)]
    return merits.index(max(merits))


def _is_roster(grid: Grid) -> bool:
    """Catalogues and dice tables have a column of units too."""
    layout = layout_of(grid)
    labels = layout.labels
    if "unit" not in layout.places:
        return len(layout.places.keys() & CREW) >= 2
    if layout.places.keys() & CREW:
        return True
    catalogue = "model" in labels and len(labels & {"level", "techlevel", "techbase", "tech", "type", "subtype"}) >= 2
    if catalogue or labels & {"2d6", "roll", "dice", "result", "2d6roll"}:
        return False
    if len(layout.header) > 1:
        return score(layout.header) > 1 or grid.rows[0][1] == layout.header
    return layout.width == 1 and grid.rows[0][1] == layout.header and not layout.header[0].startswith("<")


def is_force_sheet(content: bytes) -> bool:
    """Any workbook is one, unless it is a catalogue: one that cannot be read is refused in this reader's words."""
    if is_workbook(content):
        with suppress(Unreadable):
            grids = sheets_of(content, most_rows=100)
            grid = grids[likeliest(grids)]
            return _is_roster(grid) or "unit" not in layout_of(grid).places
        return True
    try:
        return _is_roster(grid_of_lines(lines_of(content[:30_000]), score))
    except Unreadable:
        return False


def _name(row: Cells) -> str:
    unit, model = row["unit"], row["model"]
    if not label(model) or unit.lower().endswith(f" {model.lower()}"):
        return unit
    return model if f"{model.lower()} ".startswith(f"{unit.lower()} ") else f"{unit} {model}"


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
    if label(row["destroyed"]) in ("true", "yes", "1"):
        return Damage.DESTROYED
    if row["damage"] or not (row["internal_damage"] or row["armor_damage"]):
        return damage_in(row["damage"])
    if number(row["internal_damage"], "internal damage"):
        return Damage.HEAVY
    return Damage.MINOR if number(row["armor_damage"], "armor damage") else Damage.NONE


def _figures(row: Cells, *, mekbay: bool) -> dict[str, Callable[[], object]]:
    return {
        "tons": lambda: number(row["tons"], "tonnage") or None,
        "bv": lambda: _bv(row["bv"], mekbay=mekbay),
        "wounds": lambda: wounds_in(row["wounds"]),
        "damage": lambda: _damage(row),
        "casualties": lambda: whole(row["casualties"], "count of casualties", 999),
        "xp": lambda: number(row["xp"], "XP", decimal_mark="."),
        "kills": lambda: whole(row["kills"], "count of kills", 9999),
        "edge": lambda: whole(row["edge"], "Edge", 99),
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


def _machines(line: int, row: Cells, layout: Layout, result: ForceList) -> list[Machine]:
    """A cell that cannot be read is left unknown, with a warning, and the unit stays."""
    unit = Machine(_name(row), line, row["id"], row["nickname"], pilot=row["pilot"])
    if len(unit.name) > limits.NAME:
        raise BadRow(f"its name, {quoted(unit.name)}, is longer than {limits.NAME} characters")
    if not any(row[name] for name in CREW - {"pilot"}) and (both := _SKILLS_AFTER_NAME.fullmatch(unit.pilot)):
        unit.pilot, row["skills"] = both.groups()
    if (unit.pilot.isascii() and label(unit.pilot) in _NOBODY) or unit.pilot in "–—":
        unit.pilot = ""
    unit.skills_lost = True
    with _noted(result.warnings, line):
        _read_skills(unit, row)
        unit.skills_lost = False
    unit.crewed = "pilot" not in layout.places or bool(unit.pilot) or unit.skills_lost or unit.gunnery is not None
    unit.abilities = abilities_in(row["abilities"]) if "abilities" in layout.places else None
    for name, read in _figures(row, mekbay=result.format == MEKBAY_FORCE).items():
        with _noted(result.warnings, line):
            setattr(unit, name, read())
    for name, read in _details(row).items():
        with suppress(BadRow):
            setattr(unit, name, read())
    quantity = whole(row["quantity"], "quantity", MOST_OF_ONE)
    return [unit, *(replace(unit, pilot="", id="") for _ in range(1, quantity or 1))] if quantity != 0 else []


def _is_unit(cells: list[str], row: Cells) -> bool:
    """Raises `BadRow` for a row that someone may have meant as a unit."""
    filled = [cell for cell in cells if any(map(str.isalnum, cell))]
    if not filled or _TOTAL.fullmatch(row["unit"]):
        return False
    # Beside a unit's name, "Total Eclipse" is its pilot.
    if _TOTAL.fullmatch(filled[0]) and not filled[0].isdigit() and not re.search(r"[^\W\d]{3}", row["unit"]):
        return False
    if len(filled) == 1 and _GROUP.fullmatch(filled[0]):
        return False
    if len(filled) == 1 and (": " in filled[0] or len(filled[0].split()) > WORDS_IN_A_NAME):
        raise BadRow(f"{quoted(filled[0])} is a remark, and not a unit")
    if not any(map(str.isalnum, row["unit"])):
        if row["pilot"] or row["model"]:
            raise BadRow(f"it has no unit beside {quoted(row['pilot'] or row['model'])}")
        return False
    return True


def read_layout(layout: Layout) -> ForceList:
    if "pv" in layout.labels and "bv" not in layout.labels:
        raise Unreadable("It is an Alpha Strike force, with PV and no BV. Export it again in Classic mode.")
    if "unit" not in layout.places:
        raise Unreadable(NO_UNIT_COLUMN)
    if len(layout.rows) >= MOST_ROWS // 2:
        raise Unreadable(TOO_MANY)
    mekbay = {"group", "chassis", "model"} <= layout.labels and layout.labels & {"pilot", "armordamage"}
    result = ForceList(MEKBAY_FORCE if mekbay else SPREADSHEET)
    for line, cells in layout.rows:
        row = dict.fromkeys([*COLUMNS, *DETAILS], "")
        row |= {name: cells[place] for name, place in layout.places.items() if place < len(cells)}
        try:
            if not _is_unit(cells, row):
                continue
            if 0 < len(layout.header) < len(cells) and len(cells) - 1 not in layout.places.values():
                result.warnings.append(f"Line {line} has more cells than the header. Check that its columns line up.")
            result.units += _machines(line, row, layout, result)
        except BadRow as fault:
            result.warnings.append(f"Line {line} was skipped: {fault}.")
        if len(result.units) > MOST_UNITS:
            raise Unreadable(TOO_MANY)
    return result


def read_force_sheet(content: bytes) -> ForceList:
    """Raises `Unreadable` if it has no column of units, or none of its rows will do."""
    grids = grids_of(content)
    chosen = grids[likeliest(grids)]
    result = read_layout(layout_of(chosen))
    if not result.units:
        raise Unreadable(" ".join(["It lists no units.", *result.warnings[:3]]))
    if others := [quoted(grid.name) for grid in grids if grid is not chosen and _is_roster(grid)]:
        result.warnings.append(f"Only the sheet {quoted(chosen.name)} was read, and not {listed(others, 'or')}.")
    return result
