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
from django.template.loader import render_to_string
from django.templatetags.static import static as static
from django.utils.safestring import SafeString

from campaigns.core.glossary import MARKS, TERMS
from campaigns.core.models.base import path_of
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
def at(mapping: Mapping[Any, Any], key: Any) -> Any:
    return mapping.get(key)


def fragment(name: str, /, **values: Any) -> SafeString:
    """A small template that stands in a line of text, without the end of its own line."""
    return SafeString(render_to_string(f"tags/{name}.html", values).strip())


@register.simple_tag
@lru_cache
def term(short: str) -> SafeString | str:
    """An abbreviation that explains itself."""
    return fragment("term", short=short, meaning=TERMS[short]) if short in TERMS else short


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return fragment("icon", name=name)


@register.simple_tag(takes_context=True)
def to(context: RequestContext, route: str, *rows: Any) -> str:
    """The address of a page in the campaign on screen."""
    return path_of(route, context["campaign"].pk, *(getattr(row, "pk", row) for row in rows))


@register.inclusion_tag("tags/once.html")
def once() -> dict[str, str]:
    """The hidden fields of a form that writes: the CSRF token, and a key that lets it count only once."""
    return {"key": uuid4().hex}


@register.simple_tag
@cache
def mark(which: Mark) -> SafeString:
    label, meaning = MARKS[which]
    return fragment("mark", which=which, label=label, meaning=meaning)


@register.filter
def amounts(worked: Worked) -> list[tuple[Step, str]]:
    """Each step with its amount, which has a sign after the first."""
    return [
        (step, "" if step.amount is None else signed(step.amount) if place and step.amount else number(step.amount))
        for place, step in enumerate(worked.steps)
    ]


@register.simple_tag
@lru_cache(maxsize=4096)
def when(moment: datetime) -> SafeString:
    """In UTC, until a script turns it into the reader's zone."""
    return fragment("time", moment=moment.isoformat(), text=f"{moment:%b %d, %H:%M} UTC")


@register.simple_tag
def day(moment: datetime) -> SafeString:
    """As `when`, without the hour. An evening's battle in America falls on the next day in UTC."""
    return fragment("time", moment=moment.isoformat(), text=f"{moment:%b} {moment.day}, {moment.year} UTC", day=True)
