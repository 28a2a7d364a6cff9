from collections.abc import Iterable
from typing import Any

from django import template
from django.template.context import RequestContext

from campaigns.battles.models import Deployment
from campaigns.core.call import Call
from campaigns.core.models import Force
from campaigns.roster.previews import rows_of
from campaigns.roster.repairs import count_field, do_work
from campaigns.roster.selectors import rosters
from rules.refusal import Refusal

register = template.Library()


@register.inclusion_tag("roster/_repairs_due.html", takes_context=True)
def repairs_after(context: RequestContext, force: Force, deployments: Iterable[Deployment]) -> dict[str, Any]:
    """The usual work on those who fought, with its bill, so that one tap pays for it. All other work is listed, and
    left to the Repairs page."""
    campaign, member = context["campaign"], context["member"]
    if force.in_battle or campaign.archived_at:
        return {}
    fought = {pk for each in deployments for pk in (each.unit_id, each.crew_id)}
    (roster,) = rosters(campaign.rules, [force], owners=False)
    work = roster.jobs
    jobs = [job for job in work if job.subject.pk in fought and job.usual and not job.new_skills]
    outcome, refused = None, ""
    if jobs:
        call = Call(campaign, context["request"].user, member=member, read=rows_of(roster))
        try:
            outcome = do_work.preview(call, force=force, orders={job.key: None for job in jobs})
        except Refusal as refusal:
            refused = refusal.message
    return {
        "campaign": campaign,
        "force": force,
        "here": context["request"].path,
        "jobs": [(job, count_field(job.key)) for job in jobs],
        "left_out": [job for job in work if job not in jobs],
        "outcome": outcome,
        "refused": refused,
    }
