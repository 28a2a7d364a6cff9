"""Pages for the time between battles."""

from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.core.form_pages import form_page
from campaigns.core.pages import CampaignRequest, campaign_view, commanded_force, page
from campaigns.roster import actions, purse, refits, training
from campaigns.roster.forms import upkeep as forms
from campaigns.roster.models import Crew, Unit
from campaigns.roster.repairs import do_work, rebuild_troops
from campaigns.roster.selectors import roster_of
from campaigns.roster.views.lookup import commanded_crew, commanded_unit
from rules.units import WEIGHED, Kind
from rules.working import number


def _about(row: Unit | Crew) -> dict[str, Any]:
    return {"back": row, "force": row.force, "section": "force"}


@campaign_view
def convert(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    force = commanded_force(request, force_id)
    if not request.campaign.rules.economy.converts:
        return redirect(force.url("market"))
    return form_page(
        request,
        purse.convert,
        partial(forms.ConvertForm, initial={"way": "sp-wp"} if force.debt else {}),
        {"force": force},
        title="Convert",
        intro="There is no need to convert ahead: a bill that your SP do not cover converts C-bills, and then WP.",
        submit="Convert",
        back=force,
        force=force,
        section="force",
    )


@campaign_view
def repairs(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    force = commanded_force(request, force_id)
    roster = roster_of(request.campaign.rules, force)
    context: dict[str, Any] = {"title": "Repairs", "force": force, "commands": True, "section": "repairs"}
    if not roster.jobs and request.method != "POST":
        why = "Nothing needs repairing, rearming or healing."
        return page(request, "roster/no_work.html", roster=roster, why=why, **context)
    form = partial(forms.RepairsForm, jobs=roster.jobs, ticked=request.GET.getlist("jobs"))
    return form_page(
        request,
        do_work,
        form,
        {"force": force},
        template="roster/repairs.html",
        submit="Pay",
        bill_title="The bill",
        rested=int(request.campaign.rules["healing.rested"]),
        fought_unhurt=int(request.campaign.rules["healing.fought_unhurt"]),
        **context,
    )


@campaign_view
def rebuild(request: CampaignRequest, unit_id: UUID) -> HttpResponse:
    unit = commanded_unit(request, unit_id)
    if not unit.troops:
        return redirect(unit.path)
    return form_page(
        request,
        rebuild_troops,
        partial(forms.RebuildForm, campaign=request.campaign, unit=unit),
        {"unit": unit},
        title=f"Rebuild {unit}",
        submit="Hire and roll",
        **_about(unit),
    )


@campaign_view
def refit(request: CampaignRequest, unit_id: UUID) -> HttpResponse:
    unit = commanded_unit(request, unit_id)
    if unit.kind not in WEIGHED:
        return redirect(unit.path)
    return form_page(
        request,
        refits.refit_unit,
        partial(forms.RefitForm, campaign=request.campaign, unit=unit),
        {"unit": unit},
        title=f"Refit {unit}",
        intro="It keeps its chassis and tech base. A GM approves the class, and then the bill is paid. "
        "An Omni reconfiguration needs no approval.",
        submit="Refit",
        **_about(unit),
    )


@campaign_view
def equip(request: CampaignRequest, unit_id: UUID) -> HttpResponse:
    unit = commanded_unit(request, unit_id)
    return form_page(
        request,
        refits.refit_infantry,
        partial(forms.InfantryRefitForm, campaign=request.campaign),
        {"unit": unit},
        title=f"Refit {unit}",
        intro="With Standard rules equipment. "
        "For Advanced, Experimental or faction equipment, ask for a roll on the market.",
        submit="Refit",
        **_about(unit),
    )


@campaign_view
def field_guns(request: CampaignRequest, unit_id: UUID) -> HttpResponse:
    unit = commanded_unit(request, unit_id)
    return form_page(
        request,
        refits.buy_field_guns,
        forms.FieldGunForm,
        {"unit": unit},
        title="Buy field guns",
        intro="Standard rules weapons, at their C-bill price. "
        "For Advanced or Experimental ones, ask for a roll on the market.",
        submit="Buy",
        **_about(unit),
    )


@campaign_view
def assign(request: CampaignRequest, unit_id: UUID) -> HttpResponse:
    unit = commanded_unit(request, unit_id)
    form = partial(forms.AssignForm, roster=roster_of(request.campaign.rules, unit.force), unit=unit)
    return form_page(
        request,
        actions.assign_crew,
        form,
        {"unit": unit},
        title=f"Who drives {unit}?",
        submit="Assign",
        quiet=True,
        **_about(unit),
    )


@campaign_view
def edit_unit(request: CampaignRequest, unit_id: UUID) -> HttpResponse:
    unit = commanded_unit(request, unit_id)
    form = partial(forms.UnitNotesForm, force=unit.force, unit=unit, member=request.member)
    return form_page(
        request,
        actions.edit_unit,
        form,
        {"unit": unit},
        title="Name and notes",
        submit="Save",
        quiet=True,
        **_about(unit),
    )


@campaign_view
def edit_crew(request: CampaignRequest, crew_id: UUID) -> HttpResponse:
    crew = commanded_crew(request, crew_id)
    form = partial(forms.CrewNotesForm, force=crew.force, crew=crew)
    return form_page(
        request,
        actions.edit_crew,
        form,
        {"crew": crew},
        title="Name and notes",
        submit="Save",
        quiet=True,
        **_about(crew),
    )


@campaign_view
def train(request: CampaignRequest, crew_id: UUID) -> HttpResponse:
    crew = commanded_crew(request, crew_id)
    return form_page(
        request,
        training.train,
        partial(forms.TrainForm, rules=request.campaign.rules, crew=crew),
        {"crew": crew},
        title=f"Train {crew}",
        intro=f"Skills {crew.skills}, with {number(crew.xp)} XP to spend.",
        submit="Train",
        **_about(crew),
    )


@campaign_view
def specialize(request: CampaignRequest, crew_id: UUID) -> HttpResponse:
    crew = commanded_crew(request, crew_id)
    platoon = Unit.objects.filter(crew=crew, kind=Kind.INFANTRY).first()
    return form_page(
        request,
        training.specialize,
        partial(forms.SpecializeForm, rules=request.campaign.rules, crew=crew, platoon=platoon),
        {"crew": crew},
        title=f"Specialize {crew}",
        intro="A platoon holds one specialization at Gunnery 3, and one more for each step beyond. "
        + (
            f"These are open to {platoon.spec.motive} infantry."
            if platoon
            else "Only conventional infantry specializes."
        ),
        submit="Specialize",
        **_about(crew),
    )


@campaign_view
def dismiss(request: CampaignRequest, crew_id: UUID) -> HttpResponse:
    crew = commanded_crew(request, crew_id)
    return form_page(
        request,
        actions.dismiss_crew,
        fixed={"crew": crew},
        title=f"Let {crew} go?",
        submit="Let them go",
        danger=True,
        **_about(crew),
    )
