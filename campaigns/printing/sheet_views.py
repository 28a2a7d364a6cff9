"""Record sheets for the printer. A hidden force is printed only by itself, for whoever may see it."""

from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaigns.battles.models import Battle
from campaigns.battles.views import find_battle
from campaigns.catalogue.selectors import known_to
from campaigns.core.models import Force
from campaigns.core.pages import CampaignRequest, campaign_view, find, page
from campaigns.printing.sheets import sides_of
from campaigns.printing.tables import listed_units
from campaigns.roster.lances.selectors import grouped
from campaigns.roster.models import Unit
from campaigns.roster.selectors import Roster
from campaigns.sheets.record import RecordSheet, design_sheet, unit_sheet

# A large force prints a company at a time. A last lance or less goes with the company before it.
COMPANY, LANCE = 12, 4


def _page(request: CampaignRequest, sheets: list[RecordSheet], back: Any, **context: Any) -> HttpResponse:
    """`parts` in the context pairs the key and name of each part that can be printed by itself."""
    return page(request, "printing/sheets.html", sheets=sheets, back=back, **context)


@campaign_view
def of_unit(request: CampaignRequest, unit_id: UUID) -> HttpResponse:
    unit = find(request, Unit.objects.select_related("force", "crew", "lance"), unit_id)
    if unit.awaits:
        return redirect(unit.path)
    return _page(request, [unit_sheet(unit, unit.crew, unit.force.name)], unit, section="force")


@campaign_view
def of_design(request: CampaignRequest, design_id: UUID) -> HttpResponse:
    design = get_object_or_404(known_to(request.campaign).defer(None), pk=design_id)
    return _page(request, [design_sheet(design)], design, section="catalogue")


@campaign_view
def of_force(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    force = find(request, Force, force_id)
    serving = Unit.objects.filter(force=force, status=Unit.Status.ACTIVE).only("lance", "crew", "provisional", "awaits")
    groups = grouped(force.lances.all(), listed_units(Roster(request.campaign.rules, force, list(serving), [])))
    lances = {str(group.lance.pk): group for group in groups if group.lance and group.units}
    part = key if (key := request.GET.get("part", "")) in lances else ""
    units = [unit for group in ([lances[part]] if part else groups) for unit in group.units]
    rows = Paginator(units, COMPANY, orphans=LANCE).get_page(request.GET.get("page", "1")[:12])
    whole = Unit.objects.select_related("crew", "lance").in_bulk([unit.pk for unit in rows])
    sheets = [unit_sheet(whole[unit.pk], whole[unit.pk].crew, force.name) for unit in rows]
    parts = [(key, group.lance) for key, group in lances.items()]
    return _page(
        request, sheets, force, rows=rows, companies=list(rows.paginator), parts=parts, part=part, section="force"
    )


@campaign_view
def of_battle(request: CampaignRequest, battle_id: UUID) -> HttpResponse:
    battle = find_battle(request, battle_id)
    if battle.status not in Battle.OPEN:
        return redirect(battle.path)
    sides, part = sides_of(battle, request.member), request.GET.get("part", "")
    chosen = [side for side in sides if (side.key == part if part else not side.hidden)]
    sheets = [sheet for side in chosen for sheet in side.sheets]
    parts = [(side.key, f"{side.name} (hidden)" if side.hidden else side.name) for side in sides]
    return _page(request, sheets, battle, battle=battle, parts=parts, part=part, section="battles")
