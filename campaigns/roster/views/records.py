"""The page of one unit, and of one crew."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse

from campaigns.core.access import commands
from campaigns.core.force_actions import being_entered
from campaigns.core.pages import CampaignRequest, campaign_view, find, page, paged
from campaigns.core.selectors import history_of
from campaigns.roster.lances.selectors import leads
from campaigns.roster.models import Crew, Unit
from campaigns.roster.pricing import sale_price
from campaigns.roster.repairs import jobs_for
from campaigns.roster.selectors import may_handle
from rules.chaos import infantry
from rules.units import WEIGHED


def _record(request: CampaignRequest, row: Unit | Crew) -> dict[str, Any]:
    force, member = row.force, request.member
    may = commands(member, force)
    owns = may and may_handle(member, row)
    idle = row.active and not force.in_battle
    outfitting = force.building and (being_entered(force) or not request.campaign.rules.economy.has_cp)
    return {
        "force": force,
        "commands": may,
        "owns": owns,
        "may_move": owns and idle and (force.active or outfitting),
        # Anyone in the force may repair a partner's unit, or ask to sell it.
        "between_battles": may and idle and force.active,
        "solvent": member.is_gm or not force.debt,
        "may_correct": may and idle and (being_entered(force) or (member.is_gm and force.active)),
        "rows": paged(request, history_of(request.campaign, row.pk), 15),
        "section": "force",
    }


@campaign_view
def unit(request: CampaignRequest, unit_id: UUID) -> HttpResponse:
    found, rules = (
        find(request, Unit.objects.select_related("force", "crew__owner", "owner", "lance"), unit_id),
        request.campaign.rules,
    )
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
        lance_leader=found.crew if leads(found.crew, found.lance) else None,
        gear=found.gear.all(),
        owns_crew=found.crew and may_handle(request.member, found.crew),
        markable=context["owns"] and context["between_battles"] and not found.provisional,
        refittable=found.kind in WEIGHED,
        **context,
    )


@campaign_view
def crew(request: CampaignRequest, crew_id: UUID) -> HttpResponse:
    found = find(request, Crew.objects.select_related("force", "owner"), crew_id)
    seat = Unit.objects.filter(crew=found).select_related("lance").first()
    reminders = {key: request.campaign.rules.worded(text) for key, text in infantry.REMINDERS.items()}
    context = {"leader": seat and leads(found, seat.lance), **_record(request, found)}
    return page(request, "roster/crew.html", crew=found, unit=seat, reminders=reminders, **context)
