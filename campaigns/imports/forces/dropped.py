"""What the drop page and `warchest read` ask about files that list a force."""

import re
from contextlib import suppress
from typing import Any

from django.db import DatabaseError
from django.urls import reverse

from campaigns.catalogue.models import Design
from campaigns.core.pages import CampaignRequest
from campaigns.formats.force_columns import COLUMNS, CREW, layout_of
from campaigns.formats.force_sheets import grids_of, is_force_sheet
from campaigns.formats.listed import Unreadable
from campaigns.formats.mul import is_mul, read_mul
from campaigns.formats.workbook import is_workbook
from campaigns.imports.forces.reading import as_json, designs_of, read_force
from campaigns.imports.models import Upload
from rules.ruleset import default_ruleset

# Enough of a text file to hold its header.
START = 30_000
_A_DESIGN = re.compile(r"[\w'() .-]{2,40} ([A-Z\d]{1,5}-[\w-]{1,8}|Prime)")


def claims(content: bytes) -> bool:
    """It is surely a force."""
    if is_mul(content):
        return True
    if not is_force_sheet(content):
        return False
    if is_workbook(content):
        return True
    # A table's rows have a unit and a weight too.
    layout = layout_of(grids_of(content[:START])[0])
    weighted = "weight" in layout.labels
    return bool(layout.places.keys() & ({*CREW, "bv"} if weighted else COLUMNS.keys() - {"unit"}))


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
    found = read_force(content)
    designs: dict[str, Design] = {}
    # A site that has never been served has no catalogue.
    with suppress(DatabaseError):
        designs = designs_of(None, [unit for unit in found.units if unit.state])
    return as_json(default_ruleset(), found, designs)


def page_for(request: CampaignRequest, upload: Upload) -> str:
    content = bytes(upload.content)
    # Each raises `Unreadable`, for the drop page to show.
    if is_mul(content):
        read_mul(content)
    else:
        grids_of(content)
    return reverse("force_file", args=[request.campaign.pk, upload.pk])
