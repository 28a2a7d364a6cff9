"""Record sheets on the pages of earlier features."""

from collections.abc import Hashable
from functools import cache, lru_cache

from django import template
from django.template.loader import render_to_string

from campaigns.catalogue.models import Design
from campaigns.roster.models import Unit
from campaigns.sheets.record import RecordSheet, design_sheet, unit_sheet
from campaigns.sheets.references import HEAT_BANDS, HOTTEST

register = template.Library()


@register.simple_tag
def sheet_of(row: Unit | Design) -> RecordSheet:
    return unit_sheet(row, row.crew, row.force.name) if isinstance(row, Unit) else design_sheet(row)


@register.simple_tag
@cache
def heat_scale() -> str:
    return render_to_string("sheets/_heat.html", {"levels": range(HOTTEST + 1), "bands": HEAT_BANDS})


@register.simple_tag
@lru_cache(maxsize=512)
def shared_part(name: str, /, **values: Hashable) -> str:
    """Like `include ... only`, for a small part that many sheets have in common. It is drawn once."""
    return render_to_string(f"sheets/_{name}.html", values)


@register.filter
def without_diagrams(sheets: list[RecordSheet]) -> list[RecordSheet]:
    return [sheet for sheet in sheets if not sheet.layout]
