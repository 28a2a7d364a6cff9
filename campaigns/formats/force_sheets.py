"""Reads a group's spreadsheet of units and crews, or another program's. docs/develop/force-files.md describes them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from campaigns.formats.cells import BadRow, quoted, whole
from campaigns.formats.force_cells import equipment_in, role_in
from campaigns.formats.force_columns import CREW, Layout, layout_of, score
from campaigns.formats.force_lances import lance_in
from campaigns.formats.force_lists import MOST_UNITS, TOO_MANY, ForceList, Machine
from campaigns.formats.force_rows import Cells, cells_of, machine_in
from campaigns.formats.listed import Unreadable
from campaigns.formats.text import lines_of
from campaigns.formats.workbook import MOST_ROWS, Grid, grid_of_lines, is_workbook, sheets_of
from rules.names import listed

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


def _copies(unit: Machine, row: Cells) -> list[Machine]:
    quantity = whole(row["quantity"], "quantity", MOST_OF_ONE)
    other = replace(unit, pilot="", id="", callsign="", commander=False, rank="", leads=False)
    return [unit, *(replace(other) for _ in range(1, quantity or 1))] if quantity != 0 else []


def _is_spare_crew(row: Cells) -> bool:
    return bool(role_in(row["role"]) and row["pilot"]) and not any(map(str.isalnum, row["unit"]))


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
        if other := next(filter(None, map(row.get, ("pilot", "last_name", "first_name", "callsign", "model"))), ""):
            raise BadRow(f"it has no unit beside {quoted(other)}")
        return False
    return True


def _lance_after(cells: Sequence[str], lance: str) -> str:
    """A row that heads a group names the lance of the units below it, or else ends the one above."""
    filled = [cell for cell in cells if any(map(str.isalnum, cell))]
    return lance_in(filled[0]) if len(filled) == 1 and _GROUP.fullmatch(filled[0]) else lance


def _read_rows(layout: Layout, result: ForceList) -> None:
    lance = _lance_after(layout.above, "")
    for line, cells in layout.rows:
        row, lance = cells_of(layout, line, cells), _lance_after(cells, lance)
        try:
            if _is_spare_crew(row):
                crew = machine_in(line, row, layout, result.warnings)
                result.spare_crews.append(replace(crew, kind=role_in(row["role"])))
            elif row["equipment"] and not (row["unit"] or row["pilot"]):
                result.stores += equipment_in(row["equipment"])
            elif _is_unit(cells, row):
                if 0 < len(layout.header) < len(cells) and len(cells) - 1 not in layout.places.values():
                    result.warnings.append(
                        f"Line {line} has more cells than the header. Check that its columns line up."
                    )
                unit = machine_in(line, row, layout, result.warnings, mekbay=result.format == MEKBAY_FORCE)
                result.units += _copies(replace(unit, heading=lance), row)
        except BadRow as fault:
            result.warnings.append(f"Line {line} was skipped: {fault}.")
        if max(len(result.units), len(result.spare_crews), len(result.stores)) > MOST_UNITS:
            raise Unreadable(TOO_MANY)


def read_layout(layout: Layout) -> ForceList:
    if "pv" in layout.labels and "bv" not in layout.labels:
        raise Unreadable("It is an Alpha Strike force, with PV and no BV. Export it again in Classic mode.")
    if "unit" not in layout.places:
        raise Unreadable(NO_UNIT_COLUMN)
    if len(layout.rows) >= MOST_ROWS // 2:
        raise Unreadable(TOO_MANY)
    mekbay = {"group", "chassis", "model"} <= layout.labels and layout.labels & {"pilot", "armordamage"}
    result = ForceList(MEKBAY_FORCE if mekbay else SPREADSHEET, ignored_columns=layout.ignored)
    _read_rows(layout, result)
    return result


def _lists_spare_crews(layout: Layout) -> bool:
    return {"role", "pilot"} <= layout.places.keys() and "unit" not in layout.places


def read_sheets(layout: Layout, others: list[Grid]) -> ForceList:
    """The units of one sheet, with the spare crews of any other."""
    result = read_layout(layout)
    for other in filter(_lists_spare_crews, map(layout_of, others)):
        _read_rows(other, result)
        result.ignored_columns += other.ignored
    return result


def read_force_sheet(content: bytes) -> ForceList:
    """Raises `Unreadable` if it has no column of units, or none of its rows will do."""
    grids = grids_of(content)
    chosen = grids.pop(likeliest(grids))
    result = read_sheets(layout_of(chosen), grids)
    if not result.units:
        raise Unreadable(" ".join(["It lists no units.", *result.warnings[:3]]))
    if others := [quoted(grid.name) for grid in grids if _is_roster(grid) and not _lists_spare_crews(layout_of(grid))]:
        result.warnings.append(f"Only the sheet {quoted(chosen.name)} was read, and not {listed(others, 'or')}.")
    return result
