"""A side of a strategic game, in the color and emblem that the page's `insignia_of_sides` gives it."""

from typing import Any

from django import template
from django.template.context import RequestContext
from django.utils.safestring import SafeString

from campaigns.templatetags.insignia import drawn

register = template.Library()


@register.simple_tag(takes_context=True)
def side_hue(context: RequestContext, side: int) -> str:
    return f"hue-{context['insignia_of_sides'][side].color}"


@register.simple_tag(takes_context=True)
def side_color(context: RequestContext, side: int) -> str:
    """The classes that put text in its color."""
    return f"side {side_hue(context, side)}"


@register.simple_tag(takes_context=True)
def badge(context: RequestContext, side: int) -> SafeString:
    insignia = context["insignia_of_sides"][side]
    return drawn(insignia.emblem, insignia.color)


@register.inclusion_tag("strategic/_flag.html", takes_context=True)
def flag(context: RequestContext, side: int, x: int, y: int) -> dict[str, Any]:
    """Its emblem, inside a drawing."""
    return {"classes": side_color(context, side), "emblem": context["insignia_of_sides"][side].emblem, "x": x, "y": y}
