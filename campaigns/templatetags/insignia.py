from functools import cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.core.models import Force
from campaigns.templatetags.console import static

register = template.Library()


@cache
def drawn(emblem: str, color: str = "") -> SafeString:
    """With no color, it takes that of what it stands in."""
    markup = '<svg class="emblem{}" aria-hidden="true"><use href="{}#{}"/></svg>'
    return format_html(markup, color and f" hue-{color}", static("emblems.svg"), emblem)


@register.simple_tag
def emblem(force: Force) -> SafeString:
    """It only decorates: the force's name always stands beside it."""
    return drawn(force.emblem, force.color)
