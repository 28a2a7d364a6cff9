"""Pages for the time between battles."""

from functools import partial
from typing import Any
from uuid import UUID

from campaigns.core.commands import NoForm, NotOpen, Visit, command
from campaigns.core.pages import commanded_force
from campaigns.core.tasks import Task
from campaigns.roster import actions, purse, refits, training
from campaigns.roster.forms import upkeep as forms
from campaigns.roster.models import Crew, Unit
from campaigns.roster.previews import rows_of
from campaigns.roster.repairs import do_work, rebuild_troops
from campaigns.roster.selectors import roster_of
from campaigns.roster.summaries import summary_of
from campaigns.roster.views.lookup import commanded_crew, commanded_unit
from rules.units import WEIGHED, Kind
from rules.working import number


def _about(row: Unit | Crew) -> dict[str, Any]:
    return {"back": row, "force": row.force, "section": "force"}


@command("forces/<uuid:force_id>/convert/", "convert", "Convert money, with a preview", "Forces", forms.ConvertForm)
def convert(visit: Visit, force_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    if not visit.campaign.rules.economy.converts:
        raise NotOpen(force.url("market"))
    rules = visit.campaign.rules
    rate = number(summary_of(visit.campaign, force).rate)
    return Task(
        purse.convert,
        partial(forms.ConvertForm, initial={"way": "sp-wp"} if force.debt else {}),
        {"force": force},
        title="Convert",
        intro=f"Each WP gives {force} {rate} SP, and each SP is {rules['money.cbills_per_sp']} C-bills. "
        "There is no need to convert ahead: a bill that your SP do not cover converts C-bills, and then WP.",
        submit="Convert",
        back=force,
        force=force,
        section="force",
    )


@command("forces/<uuid:force_id>/repairs/", "repairs", "Repair, rearm and heal", "Units and crews", forms.RepairsForm)
def repairs(visit: Visit, force_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    roster = roster_of(visit.campaign.rules, force)
    context: dict[str, Any] = {"title": "Repairs", "force": force, "commands": True, "section": "repairs"}
    if not roster.jobs and not visit.posted:
        raise NoForm("roster/no_work.html", "Nothing needs repairing, rearming or healing.", **context)
    form = partial(forms.RepairsForm, jobs=roster.jobs, ticked=visit.query.getlist("jobs"))
    return Task(
        do_work,
        form,
        {"force": force},
        read=rows_of(roster),
        template="roster/repairs.html",
        submit="Pay",
        bill_title="The bill",
        rested=int(visit.campaign.rules["healing.rested"]),
        fought_unhurt=int(visit.campaign.rules["healing.fought_unhurt"]),
        **context,
    )


@command("units/<uuid:unit_id>/rebuild/", "rebuild", "Rebuild a platoon or squad", "Units and crews", forms.RebuildForm)
def rebuild(visit: Visit, unit_id: UUID) -> Task:
    unit = commanded_unit(visit, unit_id)
    if not unit.troops:
        raise NotOpen(unit.path)
    return Task(
        rebuild_troops,
        partial(forms.RebuildForm, campaign=visit.campaign, unit=unit),
        {"unit": unit},
        title=f"Rebuild {unit}",
        submit="Hire and roll",
        **_about(unit),
    )


@command("units/<uuid:unit_id>/refit/", "refit", "Refit a unit", "Units and crews", forms.RefitForm)
def refit(visit: Visit, unit_id: UUID) -> Task:
    unit = commanded_unit(visit, unit_id)
    if unit.kind not in WEIGHED:
        raise NotOpen(unit.path)
    return Task(
        refits.refit_unit,
        partial(forms.RefitForm, campaign=visit.campaign, unit=unit),
        {"unit": unit},
        title=f"Refit {unit}",
        intro="It keeps its chassis and tech base. A GM approves the class, and then the bill is paid. "
        "An Omni reconfiguration needs no approval.",
        submit="Refit",
        **_about(unit),
    )


@command("units/<uuid:unit_id>/equip/", "equip", "Reequip infantry", "Units and crews", forms.InfantryRefitForm)
def equip(visit: Visit, unit_id: UUID) -> Task:
    unit = commanded_unit(visit, unit_id)
    return Task(
        refits.refit_infantry,
        partial(forms.InfantryRefitForm, campaign=visit.campaign),
        {"unit": unit},
        title=f"Refit {unit}",
        intro="With Standard rules equipment. "
        "For Advanced, Experimental or faction equipment, ask for a roll on the market.",
        submit="Refit",
        **_about(unit),
    )


@command("units/<uuid:unit_id>/field-guns/", "field_guns", "Buy field guns", "Units and crews", forms.FieldGunForm)
def field_guns(visit: Visit, unit_id: UUID) -> Task:
    unit = commanded_unit(visit, unit_id)
    return Task(
        refits.buy_field_guns,
        forms.FieldGunForm,
        {"unit": unit},
        title="Buy field guns",
        intro="Standard rules weapons, at their C-bill price. "
        "For Advanced or Experimental ones, ask for a roll on the market.",
        submit="Buy",
        **_about(unit),
    )


@command("units/<uuid:unit_id>/crew/", "assign", "Assign a crew to a unit", "Units and crews", forms.AssignForm)
def assign(visit: Visit, unit_id: UUID) -> Task:
    unit = commanded_unit(visit, unit_id)
    roster = roster_of(visit.campaign.rules, unit.force, sheets=False)
    return Task(
        actions.assign_crew,
        partial(forms.AssignForm, roster=roster, unit=unit, member=visit.member),
        {"unit": unit},
        read=rows_of(roster),
        # With no crew, the form only suggests a spare one.
        edits=bool(unit.crew_id),
        title=f"Who drives {unit}?",
        submit="Assign",
        quiet=True,
        **_about(unit),
    )


@command(
    "units/<uuid:unit_id>/edit/", "unit_edit", "Edit a unit's name and notes", "Units and crews", forms.UnitNotesForm
)
def edit_unit(visit: Visit, unit_id: UUID) -> Task:
    unit = commanded_unit(visit, unit_id)
    form = partial(forms.UnitNotesForm, force=unit.force, unit=unit, member=visit.member)
    return Task(
        actions.edit_unit,
        form,
        {"unit": unit},
        edits=True,
        title="Name and notes",
        submit="Save",
        quiet=True,
        **_about(unit),
    )


@command(
    "crews/<uuid:crew_id>/edit/",
    "crew_edit",
    "Edit a crew's name, callsign and notes",
    "Units and crews",
    forms.CrewNotesForm,
)
def edit_crew(visit: Visit, crew_id: UUID) -> Task:
    crew = commanded_crew(visit, crew_id)
    form = partial(forms.CrewNotesForm, force=crew.force, crew=crew)
    return Task(
        actions.edit_crew,
        form,
        {"crew": crew},
        edits=True,
        title="Name, rank and notes",
        submit="Save",
        quiet=True,
        **_about(crew),
    )


@command("crews/<uuid:crew_id>/train/", "train", "Train a crew", "Units and crews", forms.TrainForm)
def train(visit: Visit, crew_id: UUID) -> Task:
    crew = commanded_crew(visit, crew_id)
    return Task(
        training.train,
        partial(forms.TrainForm, rules=visit.campaign.rules, crew=crew),
        {"crew": crew},
        title=f"Train {crew}",
        intro=f"Skills {crew.skills}, with {number(crew.xp)} XP to spend.",
        submit="Train",
        **_about(crew),
    )


@command(
    "crews/<uuid:crew_id>/specialize/", "specialize", "Specialize infantry", "Units and crews", forms.SpecializeForm
)
def specialize(visit: Visit, crew_id: UUID) -> Task:
    crew = commanded_crew(visit, crew_id)
    platoon = Unit.objects.filter(crew=crew, kind=Kind.INFANTRY).first()
    return Task(
        training.specialize,
        partial(forms.SpecializeForm, rules=visit.campaign.rules, crew=crew, platoon=platoon),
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


@command("crews/<uuid:crew_id>/dismiss/", "dismiss", "Dismiss a crew", "Units and crews")
def dismiss(visit: Visit, crew_id: UUID) -> Task:
    crew = commanded_crew(visit, crew_id)
    return Task(
        actions.dismiss_crew,
        fixed={"crew": crew},
        title=f"Let {crew} go?",
        submit="Let them go",
        danger=True,
        **_about(crew),
    )
