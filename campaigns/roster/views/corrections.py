from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpResponse

from campaigns.core.force_actions import being_entered
from campaigns.core.form_pages import form_page
from campaigns.core.models import Force
from campaigns.core.pages import CampaignRequest, campaign_view, commanded_force, require_gm
from campaigns.roster import corrections
from campaigns.roster.forms import corrections as forms
from campaigns.roster.views.lookup import commanded_crew, commanded_unit


def _allowed(request: CampaignRequest, force: Force) -> dict[str, Any]:
    if being_entered(force):
        return {"intro": "Enter it as it stands. Nothing is charged.", "quiet": True, "section": "force"}
    require_gm(request)
    return {"intro": "On the GM's word: nothing is charged, and everyone sees the reason.", "quiet": True}


@campaign_view
def add_unit(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    force = commanded_force(request, force_id)
    form = partial(forms.AddUnitForm, campaign=request.campaign, force=force, member=request.member)
    context = _allowed(request, force)
    return form_page(
        request,
        corrections.add_unit,
        form,
        {"force": force},
        title="Add a unit",
        submit="Add the unit",
        back=force,
        **context,
    )


@campaign_view
def add_crew(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    force = commanded_force(request, force_id)
    form = partial(forms.AddCrewForm, force=force, member=request.member)
    context = _allowed(request, force)
    return form_page(
        request,
        corrections.add_crew,
        form,
        {"force": force},
        title="Add a crew",
        submit="Add the crew",
        back=force,
        **context,
    )


@campaign_view
def correct_unit(request: CampaignRequest, unit_id: UUID) -> HttpResponse:
    unit = commanded_unit(request, unit_id)
    form = partial(forms.CorrectUnitForm, force=unit.force, unit=unit)
    context = _allowed(request, unit.force)
    return form_page(
        request,
        corrections.correct_unit,
        form,
        {"unit": unit},
        title=f"Correct {unit}",
        submit="Save",
        back=unit,
        **context,
    )


@campaign_view
def correct_crew(request: CampaignRequest, crew_id: UUID) -> HttpResponse:
    crew = commanded_crew(request, crew_id)
    form = partial(forms.CorrectCrewForm, campaign=request.campaign, force=crew.force, crew=crew)
    context = _allowed(request, crew.force)
    return form_page(
        request,
        corrections.correct_crew,
        form,
        {"crew": crew},
        title=f"Correct {crew}",
        submit="Save",
        back=crew,
        **context,
    )


@campaign_view
def award_xp(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    require_gm(request)
    force = commanded_force(request, force_id)
    form = partial(forms.AwardXpForm, force=force)
    return form_page(
        request, corrections.award_xp, form, {"force": force}, title="Give or take XP", submit="Save", back=force
    )
