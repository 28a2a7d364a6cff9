"""The page of one unit, and of one crew."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse

from campaigns.core.access import commands
from campaigns.core.force_actions import being_entered
from campaigns.core.pages import CampaignRequest, campaign_view, find, page, paged
from campaigns.core.selectors import history_of
from campaigns.roster.models import Crew, Unit
from campaigns.roster.pricing import sale_price
from campaigns.roster.repairs import jobs_for
from rules.chaos import infantry
from rules.units import WEIGHED


def _record(request: CampaignRequest, row: Unit | Crew) -> dict[str, Any]:
    may = commands(request.member, row.force)
    return {
        "force": row.force,
        "commands": may,
        "may_correct": may and row.active and (being_entered(row.force) or request.member.is_gm),
        "rows": paged(request, history_of(request.campaign, row.pk), 15),
        "section": "force",
    }


@campaign_view
def unit(request: CampaignRequest, unit_id: UUID) -> HttpResponse:
    found, rules = find(request, Unit.objects.select_related("force", "crew", "owner"), unit_id), request.campaign.rules
    figures = []
    if found.active and not found.awaits:
        sale = sale_price(rules, found)
        jobs = (job.cost.titled(job.what) for job in jobs_for(rules, [found], []))
        figures = [*rules.economy.ratings([found.spec]), *jobs, sale.titled("Would sell for")]
    context = _record(request, found)
    return page(
        request,
        "roster/unit.html",
        unit=found,
        figures=figures,
        gear=found.gear.all(),
        refittable=found.kind in WEIGHED,
        **context,
    )


@campaign_view
def crew(request: CampaignRequest, crew_id: UUID) -> HttpResponse:
    found = find(request, Crew.objects.select_related("force", "owner"), crew_id)
    seat = Unit.objects.filter(crew=found).first()
    reminders = {key: request.campaign.rules.worded(text) for key, text in infantry.REMINDERS.items()}
    return page(request, "roster/crew.html", crew=found, unit=seat, reminders=reminders, **_record(request, found))
