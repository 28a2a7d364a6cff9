"""Tags and filters that every template has."""

from collections.abc import Mapping
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any
from uuid import uuid4

from django import template
from django.template.context import RequestContext
from django.template.defaulttags import CsrfTokenNode
from django.templatetags import static as static_files
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.core.addresses import address
from campaigns.core.glossary import MARKS, TERMS
from campaigns.core.menu import links_for
from campaigns.core.widgets import escaped
from rules import factions, working
from rules.names import name_of
from rules.working import Mark, Step, Worked

register = template.Library()


def _exact(value: Fraction | Decimal | int | str) -> working.Number:
    return value if isinstance(value, int | Fraction) else Fraction(value)


@register.filter
def number(value: Fraction | Decimal | int | str | None) -> str:
    return "–" if value is None or value == "" else working.number(_exact(value))


@register.filter
def signed(value: Fraction | int | str) -> str:
    return working.signed(_exact(value))


@register.filter
def named(key: str) -> str:
    """A rules key as players say it: `battle_armor` is "Battle armor"."""
    return name_of(key)


@register.filter
def faction(key: str) -> str:
    return factions.named(key)


@register.filter
def grave(note: str) -> bool:
    """Whether a line of a result tells of a death or a lost unit."""
    return any(words in note for words in (" is killed", "lost to the enemy", "wiped out"))


@register.filter
def at(mapping: Mapping[Any, Any], key: Any) -> Any:
    return mapping.get(key)


@register.simple_tag
@lru_cache
def term(short: str) -> SafeString | str:
    """An abbreviation that explains itself."""
    return format_html('<abbr title="{}">{}</abbr>', TERMS[short], short) if short in TERMS else short


@register.simple_tag
@cache
def static(path: str) -> str:
    """Django's tag, which would work the address out each time."""
    return static_files.static(path)


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name)


@register.simple_tag(takes_context=True)
def to(context: RequestContext, route: str, *rows: Any) -> str:
    """The address of a page in the campaign on screen."""
    return address(route, context["campaign"].pk, *(getattr(row, "pk", row) for row in rows))


@register.inclusion_tag("core/_menu.html", takes_context=True)
def menu(context: RequestContext) -> dict[str, Any]:
    """The campaign's menu. The page's `section` says which link to mark."""
    member, force, section = context["member"], context.get("force"), context.get("section")
    elsewhere = bool(force) and force.pk != member.own_force_id
    links = [(link, section in link.sections and not (link.own_force and elsewhere)) for link in links_for(member)]
    return {
        "campaign": context["campaign"],
        "member": member,
        "section": section,
        "bar": [(link, current) for link, current in links if link.in_bar],
        "rest": [(link, current) for link, current in links if not link.in_bar],
    }


@register.simple_tag(takes_context=True)
def once(context: RequestContext) -> SafeString:
    """The hidden fields of a form that writes: the CSRF token, and a key that lets it count only once."""
    token = CsrfTokenNode().render(context)
    return format_html('{}<input type="hidden" name="key" value="{}">', token, uuid4().hex)


@register.simple_tag
@cache
def mark(which: Mark) -> SafeString:
    label, meaning = MARKS[which]
    return format_html('<abbr class="mark {}" title="{}">{}</abbr>', which, meaning, label)


def _step(step: Step, *, first: bool) -> str:
    label = escaped(step.label) + (f" {mark(step.mark)}" if step.mark else "")
    amount = "" if step.amount is None else number(step.amount) if first or not step.amount else signed(step.amount)
    return f'<tr><td>{label}</td> <td class="num">{amount}</td></tr>'


@register.simple_tag(takes_context=True)
def sum_of(context: RequestContext, worked: Worked | None) -> SafeString | str:
    """The body of `_working.html`. A page may have a thousand steps, which take a template five times as long."""
    if not worked:
        return ""
    unit = worked.unit if worked.unit in ("%", "") else f" {worked.unit}"
    steps = "\n".join(_step(step, first=not place) for place, step in enumerate(worked.steps))
    return SafeString(
        f'<details class="working"{" open" * bool(context.get("open"))}> <summary><span>{escaped(worked.title)}</span> '
        f"<b>{number(worked.value)}{escaped(unit)}</b></summary> <table>{steps}</table> </details>"
    )


@register.simple_tag
def when(moment: datetime) -> SafeString:
    """In UTC, until a script turns it into the reader's zone."""
    return format_html('<time datetime="{}">{}</time>', moment.isoformat(), f"{moment:%b %d, %H:%M} UTC")


@register.simple_tag
def day(moment: datetime) -> SafeString:
    """As `when`, without the hour. An evening's battle in America falls on the next day in UTC."""
    text = f"{moment:%b} {moment.day}, {moment.year} UTC"
    return format_html('<time datetime="{}" data-day>{}</time>', moment.isoformat(), text)
