"""The campaign's menu, and the tabs of the area on screen."""

from typing import Any
from uuid import UUID

from django import template
from django.template.context import RequestContext

from campaigns.core.menu import Menu
from campaigns.core.models import Force, Member

register = template.Library()


@register.simple_tag
def menu_of(member: Member) -> Menu:
    return Menu(member)


def _force_on_screen(context: RequestContext) -> UUID | None:
    """A form that shows no purse still leads back to its force, or to one of its units or crews."""
    if force := context.get("force"):
        return UUID(str(force.pk))
    back = context.get("back")
    return back.pk if isinstance(back, Force) else getattr(back, "force_id", None)


def _route(context: RequestContext) -> str:
    return getattr(context.request.resolver_match, "url_name", "")


@register.inclusion_tag("core/_menu.html", takes_context=True)
def draw_menu(context: RequestContext, menu: Menu) -> dict[str, Any]:
    member, force_id, in_bar = context["member"], _force_on_screen(context), menu.in_bar
    tab = menu.tab_at(_route(context), force_id)
    current = tab.area if tab else menu.area_of(context.get("section") or "", force_id)
    links = [(area, menu.tabs_in(area)[0].path(member), area == current, area in in_bar) for area in menu.areas]
    return {"member": member, "links": links}


@register.inclusion_tag("core/_area_tabs.html", takes_context=True)
def area_tabs(context: RequestContext, menu: Menu) -> dict[str, Any]:
    current = menu.tab_at(_route(context), _force_on_screen(context))
    tabs = menu.tabs_in(current.area) if current else []
    return {"current": current, "tabs": [(tab, tab.path(context["member"])) for tab in tabs]}
