from collections.abc import Iterable
from typing import Any

from django import template
from django.template.context import RequestContext

from campaigns.battles.models import Deployment
from campaigns.core.call import Call
from campaigns.core.models import Force
from campaigns.roster.repairs import count_field, do_work, jobs_for
from rules.refusal import Refusal

register = template.Library()


@register.inclusion_tag("roster/_repairs_due.html", takes_context=True)
def repairs_after(context: RequestContext, force: Force, deployments: Iterable[Deployment]) -> dict[str, Any]:
    """The usual work on those who fought, with its bill, so that one tap pays for it. Work that rolls dice is left to
    the Repairs page."""
    campaign, member = context["campaign"], context["member"]
    if force.in_battle or campaign.archived_at:
        return {}
    units = [each.unit for each in deployments if each.unit.active and each.unit.force_id == force.pk]
    crews = [each.crew for each in deployments if each.crew.active and each.crew.force_id == force.pk]
    jobs = [job for job in jobs_for(campaign.rules, units, crews) if job.usual and not job.new_skills]
    outcome, refused = None, ""
    if jobs:
        call = Call(campaign, context["request"].user, member=member)
        try:
            outcome = do_work.preview(call, force=force, orders={job.key: None for job in jobs})
        except Refusal as refusal:
            refused = refusal.message
    return {
        "campaign": campaign,
        "force": force,
        "here": context["request"].path,
        "jobs": [(job, count_field(job.key)) for job in jobs],
        "outcome": outcome,
        "refused": refused,
    }
