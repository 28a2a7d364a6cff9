from typing import Any

from django import template
from django.urls import reverse

from campaigns.manual.chapters import sections_by_route

register = template.Library()


@register.inclusion_tag("manual/_help_link.html", takes_context=True)
def help_link(context: template.Context) -> dict[str, Any]:
    """To the section that explains the page on screen, or else to the manual's first page."""
    request = context.get("request")
    member, route = getattr(request, "member", None), getattr(request, "resolver_match", None)
    section = sections_by_route().get(route.url_name) if route else None
    manual = member.campaign.url("help") if member else reverse("public_help")
    return {"address": manual + (section.query if section else ""), "about": section.title if section else ""}
