from functools import cache

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.core.models import Force
from campaigns.templatetags.console import fragment

register = template.Library()


@register.simple_tag(name="emblem_named")
@cache
def drawn(emblem: str, color: str = "") -> SafeString:
    """With no color, it takes that of what it stands in."""
    return fragment("emblem", emblem=emblem, color=color)


@register.simple_tag
def emblem(force: Force) -> SafeString:
    """It only decorates: the force's name always stands beside it."""
    if force.own_emblem:
        return fragment("own_emblem", path=reverse("picture", args=[force.campaign_id, force.own_emblem]))
    return drawn(force.emblem, force.color)
