from collections.abc import Hashable, Iterable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string

from campaigns.battles.correction.history import corrections_of
from campaigns.battles.models import Battle
from campaigns.battles.report_rows import Cell, FoeRow
from campaigns.core.models import Entry

register = template.Library()


@register.simple_tag
def report_corrections(battle: Battle) -> list[Entry]:
    return corrections_of(battle)


@lru_cache(maxsize=512)
def _drawn(template_name: str, **values: Hashable) -> str:
    """A report is drawn again whenever anyone changes it, and few of its hundreds of cells differ each time."""
    return render_to_string(template_name, values)


@register.simple_tag
def report_cells(cells: Iterable[Cell]) -> str:
    return _drawn("battles/_cells.html", cells=tuple(cells))


@register.simple_tag
def damage_choice(cell: Cell) -> str:
    return _drawn("battles/_damage_choice.html", cell=cell)


@register.simple_tag
def foe_row(row: FoeRow, drafting: bool) -> str:
    return _drawn("battles/_foe_row.html", row=row, drafting=drafting)
