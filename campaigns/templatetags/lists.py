"""The markup that a page repeats by the hundred, which takes a template several times as long to write."""

from django import forms, template
from django.forms.boundfield import BoundWidget
from django.utils.safestring import SafeString

from campaigns.catalogue.models import Design
from campaigns.core.addresses import address
from campaigns.core.models import Campaign
from campaigns.core.widgets import escaped
from campaigns.templatetags.console import number
from campaigns.templatetags.insignia import drawn
from rules.names import name_of, upper_first
from rules.units import TechBase

register = template.Library()


def _cell(field: forms.BoundField, *, full: bool) -> str:
    key, errors, value = escaped(field.auto_id), field.errors, field.value()
    named = f'id="{key}" name="{escaped(field.html_name)}"'
    invalid = f' aria-invalid="true" aria-describedby="{key}_error"' if errors else ""
    if choices := getattr(field.field, "choices", None):
        options = "".join(
            f'<option value="{escaped(each)}"{" selected" * (each == value)}>{escaped(label)}</option>'
            for each, label in choices
        )
        control = f"<select {named}{invalid}>{options}</select>"
    else:
        control = f'<input {named} value="{"" if value is None else escaped(value)}" autocomplete="off"{invalid}>'
    label = f'<label for="{key}">{escaped(field.label)}</label>'
    return f'<div class="field{" full" * full}">{label} {control} {errors or ""}</div>'


@register.simple_tag
def cells(row: list[forms.BoundField]) -> SafeString:
    """One row of a list in a form. The third field of three has a line to itself."""
    return SafeString("\n".join(_cell(field, full=place == len(row) == 3) for place, field in enumerate(row, 1)))


@register.simple_tag
def design_name(campaign: Campaign, design: Design) -> SafeString:
    tags = '<span class="tag accent">Typed in</span> ' * design.typed_in
    tags += '<span class="tag warn">Unofficial</span> ' * design.unofficial
    more = f"{', Clan' * (design.tech_base == TechBase.CLAN)}, {name_of(design.rules_level)}"
    return SafeString(
        f'<a class="name" href="{address("design", campaign.pk, design.pk)}">{escaped(design.name)}</a> {tags}'
        f'<div class="small dim">{escaped(upper_first(design.sort))}'
        f'<span class="narrow-only">{escaped(more)}</span></div>'
    )


@register.simple_tag
def design_figures(design: Design) -> SafeString:
    bv = number(design.bv) if design.bv else '<span class="small dim">unknown</span>'
    return SafeString(
        f'<td class="wide-only nowrap">{escaped(name_of(design.tech_base))}</td> '
        f'<td class="wide-only nowrap">{escaped(name_of(design.rules_level))}</td> '
        f'<td class="num wide-only">{design.year or "–"}</td> '
        f'<td class="num">{number(design.tons or None)}</td> <td class="num">{bv}</td>'
    )


def _face(option: BoundWidget, pictures: str) -> str:
    label, value = escaped(option.choice_label), option.data["value"]
    if not pictures:
        return f'<span class="body">{label}</span>'
    picture = drawn(value) if pictures == "emblem" else f'<span class="swatch hue-{escaped(value)}"></span>'
    return f'{picture}<span class="sr">{label}</span>'


@register.simple_tag
def choice_labels(field: forms.BoundField) -> SafeString:
    """A radio button or a checkbox for each choice."""
    name, pictures = escaped(field.html_name), field.field.widget.attrs.get("pictures", "")
    return SafeString(
        "\n".join(
            f'<label class="choice"><input type="{option.data["type"]}" name="{name}" '
            f'value="{escaped(option.data["value"])}"{" checked" * option.data["selected"]}>'
            f"{_face(option, pictures)}</label>"
            for option in field
        )
    )


@register.simple_tag
def headed_rows(rows: list[tuple[str, list[str]]]) -> SafeString:
    """A table's rows, each a heading and its cells."""
    return SafeString(
        "".join(
            f'<tr><th scope="row">{escaped(head)}</th><td>{"</td><td>".join(map(escaped, cells))}</td></tr>'
            for head, cells in rows
        )
    )
