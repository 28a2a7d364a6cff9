"""The report form's cells, of which a page has more than a hundred."""

from collections.abc import Iterable

from django import template
from django.utils.safestring import SafeString

from campaigns.battles.report_form import Cell
from campaigns.core.widgets import escaped

register = template.Library()


def _cell(cell: Cell) -> str:
    name = escaped(cell.name)
    named = f'id="{name}" name="{name}"'
    invalid = f' aria-invalid="true" aria-describedby="{name}-error"' if cell.errors else ""
    if cell.options:
        options = "".join(
            f'<option value="{escaped(value)}"{" selected" * (value == cell.value)}>{escaped(label)}</option>'
            for value, label in cell.options
        )
        control = f"<select {named}{invalid}>{options}</select>"
    else:
        hints = f'placeholder="0" inputmode="{"decimal" if cell.decimal else "numeric"}" autocomplete="off"'
        control = f'<input {named} value="{escaped(cell.value)}" {hints}{invalid}>'
    errors = f' <p class="errorlist" id="{name}-error">{escaped(" ".join(cell.errors))}</p>' if cell.errors else ""
    double = " double" if cell.options and cell.label != "Wounds" else ""
    return f'<div class="field{double}"><label for="{name}">{escaped(cell.label)}</label> {control}{errors}</div>'


@register.simple_tag
def report_cells(cells: Iterable[Cell]) -> SafeString:
    return SafeString("\n".join(map(_cell, cells)))
