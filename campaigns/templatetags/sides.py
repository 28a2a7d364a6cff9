"""A side of a strategic game, in the page's `liveries`."""

from django import template
from django.template.context import RequestContext
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.templatetags.console import static
from campaigns.templatetags.insignia import drawn

register = template.Library()


@register.simple_tag(takes_context=True)
def worn(context: RequestContext, side: int) -> str:
    """The classes that put text in its color."""
    return f"side hue-{context['liveries'][side].color}"


@register.simple_tag(takes_context=True)
def badge(context: RequestContext, side: int) -> SafeString:
    livery = context["liveries"][side]
    return drawn(livery.emblem, livery.color)


@register.simple_tag(takes_context=True)
def flag(context: RequestContext, side: int, x: int, y: int) -> SafeString:
    """Its emblem, inside a drawing."""
    markup = '<use class="{}" href="{}#{}" x="{}" y="{}" width="14" height="14"/>'
    return format_html(markup, worn(context, side), static("emblems.svg"), context["liveries"][side].emblem, x, y)
