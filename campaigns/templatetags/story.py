from typing import Any
from uuid import UUID

from django import template
from django.template.context import RequestContext

from campaigns.core.markdown import rendered
from campaigns.roster.models import Crew
from campaigns.story.careers import careers
from campaigns.story.reading import Reader, member_reader

register = template.Library()
register.filter("markdown", rendered)


@register.inclusion_tag("story/_pilot_link.html")
def pilot_link(reader: Reader, crew_id: UUID, name: str) -> dict[str, str]:
    return {"path": reader.pilot_path(crew_id), "name": name}


@register.inclusion_tag("story/_career.html", takes_context=True)
def career(context: RequestContext, crew: Crew) -> dict[str, Any]:
    reader = context.get("reader") or member_reader(context.request, context["member"])
    (found,) = careers([crew], reader.past.moments)
    return {"career": found, "crew": crew, "reader": reader, "campaign": reader.campaign, "member": reader.member}
