"""What the drop page and `warchest read` ask about files that list a force."""

import re
from contextlib import suppress
from typing import IO, Any

import msgspec
from django.db import DatabaseError
from django.urls import reverse

from campaigns.catalogue.models import Design
from campaigns.core.commands import Visit
from campaigns.formats.cpnx import read_cpnx
from campaigns.formats.cpnx_tree import is_cpnx
from campaigns.formats.force_columns import COLUMNS, CREW, layout_of
from campaigns.formats.force_lists import ForceList
from campaigns.formats.force_sheets import grids_of, is_force_sheet
from campaigns.formats.listed import Unreadable
from campaigns.formats.mul import is_mul
from campaigns.formats.workbook import is_workbook
from campaigns.imports.forces.reading import as_json, designs_of, read_force
from campaigns.imports.models import Upload
from campaigns.imports.uploads.keeping import keep, remember
from rules.ruleset import default_ruleset

# Enough of a text file to hold its header.
START = 30_000
# Where in an upload's `preview` a MekHQ campaign is kept.
KEPT_FORCE = "force"
_A_DESIGN = re.compile(r"[\w'() .-]{2,40} ([A-Z\d]{1,5}-[\w-]{1,8}|Prime)")


def claims(content: bytes) -> bool:
    """It is surely a force."""
    if is_mul(content) or is_cpnx(content):
        return True
    if not is_force_sheet(content):
        return False
    if is_workbook(content):
        return True
    # A table's rows have a unit and a weight too.
    layout = layout_of(grids_of(content[:START])[0])
    weighted = "weight" in layout.labels
    return bool(layout.places.keys() & ({*CREW, "bv"} if weighted else COLUMNS.keys() - {"unit", "notes"}))


def accepts(content: bytes) -> bool:
    """It is rows and columns, which the mapping step may make a force of."""
    if is_force_sheet(content):
        return True
    try:
        grid = grids_of(content if is_workbook(content) else content[:START])[0]
    except Unreadable:
        return False
    rows = [cells for _, cells in grid.rows]
    text = all(cell.isprintable() for cells in rows for cell in cells)
    return text and 2 * sum(len(cells) > 1 or bool(_A_DESIGN.fullmatch(cells[0])) for cells in rows) > len(rows)


def read(content: bytes) -> dict[str, Any]:
    return describe(read_force(content))


def describe(found: ForceList) -> dict[str, Any]:
    designs: dict[str, Design] = {}
    # A site that has never been served has no catalogue.
    with suppress(DatabaseError):
        designs = designs_of(None, [unit for unit in found.units if unit.state])
    return as_json(default_ruleset(), found, designs)


def keep_campaign(visit: Visit, name: str, file: IO[bytes], hints: dict[str, str]) -> Upload:
    """A MekHQ campaign is large and slow to read, so what was read is kept in its place."""
    found = read_cpnx(file)
    upload = keep(visit.campaign, visit.user, name, b"", hints)
    remember(upload, {KEPT_FORCE: msgspec.to_builtins(found, str_keys=True)})
    return upload


def list_in(upload: Upload) -> ForceList | None:
    """None for a spreadsheet, whose columns its sender may have to explain. Raises `Unreadable`."""
    if KEPT_FORCE in upload.preview:
        return msgspec.convert(upload.preview[KEPT_FORCE], ForceList, str_keys=True)
    content = bytes(upload.content)
    return read_force(content) if is_mul(content) or is_cpnx(content) else None


def page_for(visit: Visit, upload: Upload) -> str:
    """Raises `Unreadable`, for the drop page to show."""
    if list_in(upload) is None:
        grids_of(bytes(upload.content))
    return reverse("force_file", args=[visit.campaign.pk, upload.pk])
