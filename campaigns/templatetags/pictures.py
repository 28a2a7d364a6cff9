from typing import Any
from uuid import UUID

from django import template
from django.template.context import RequestContext
from django.urls import reverse

from campaigns.pictures.models import Picture
from campaigns.pictures.selectors import likenesses, picture_of
from campaigns.roster.models import Crew, Unit
from campaigns.templatetags.console import fragment

register = template.Library()


@register.simple_tag(takes_context=True)
def picture_path(context: RequestContext, picture_id: UUID) -> str:
    """Below the public link, for a reader who is no member."""
    if not context.get("member"):
        return f"{context['reader'].root}pictures/{picture_id}/"
    return reverse("picture", args=[context["campaign"].pk, picture_id])


@register.simple_tag(takes_context=True)
def likeness(context: RequestContext, row: Crew | Unit | None, size: str = "") -> str:
    """A crew's portrait or a unit's miniature, if it has one. One query serves the whole page."""
    request: Any = context.request
    if not hasattr(request, "likenesses"):
        request.likenesses = likenesses(context["campaign"])
    if not row or row.pk not in request.likenesses:
        return ""
    return fragment("likeness", path=picture_path(context, request.likenesses[row.pk]), size=size)


@register.inclusion_tag("pictures/_miniature.html")
def miniature_panel(unit: Unit, *, may_change: bool) -> dict[str, Any]:
    photo = picture_of(unit, Picture.Kind.MINIATURE)
    return {"unit": unit, "photo": photo, "change": may_change and unit.url("miniature_photo")}
