from functools import partial
from typing import Any
from uuid import UUID

from campaigns.core.commands import Visit, command
from campaigns.core.force_actions import being_entered
from campaigns.core.models import Force
from campaigns.core.pages import commanded_force, require_gm
from campaigns.core.tasks import Task
from campaigns.roster import corrections
from campaigns.roster.forms import corrections as forms
from campaigns.roster.views.lookup import commanded_crew, commanded_unit


def _allowed(visit: Visit, force: Force) -> dict[str, Any]:
    if being_entered(force):
        return {"intro": "Enter it as it stands. Nothing is charged.", "quiet": True, "section": "force"}
    require_gm(visit)
    return {
        "intro": "On the GM's word: nothing is charged, and everyone sees the reason.",
        "quiet": True,
        "section": "force",
    }


@command(
    "forces/<uuid:force_id>/add-unit/", "add_unit", "Add a unit as it stands", "Units and crews", forms.AddUnitForm
)
def add_unit(visit: Visit, force_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    form = partial(forms.AddUnitForm, campaign=visit.campaign, force=force, member=visit.member)
    context = _allowed(visit, force)
    return Task(
        corrections.add_unit,
        form,
        {"force": force},
        title="Add a unit",
        submit="Add the unit",
        back=force,
        **context,
    )


@command(
    "forces/<uuid:force_id>/add-crew/", "add_crew", "Add a crew as it stands", "Units and crews", forms.AddCrewForm
)
def add_crew(visit: Visit, force_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    form = partial(forms.AddCrewForm, force=force, member=visit.member)
    context = _allowed(visit, force)
    return Task(
        corrections.add_crew,
        form,
        {"force": force},
        title="Add a crew",
        submit="Add the crew",
        back=force,
        **context,
    )


@command("units/<uuid:unit_id>/correct/", "unit_correct", "Correct a unit", "Units and crews", forms.CorrectUnitForm)
def correct_unit(visit: Visit, unit_id: UUID) -> Task:
    unit = commanded_unit(visit, unit_id)
    form = partial(forms.CorrectUnitForm, force=unit.force, unit=unit)
    context = _allowed(visit, unit.force)
    return Task(
        corrections.correct_unit,
        form,
        {"unit": unit},
        edits=True,
        title=f"Correct {unit}",
        submit="Save",
        back=unit,
        **context,
    )


@command("crews/<uuid:crew_id>/correct/", "crew_correct", "Correct a crew", "Units and crews", forms.CorrectCrewForm)
def correct_crew(visit: Visit, crew_id: UUID) -> Task:
    crew = commanded_crew(visit, crew_id)
    form = partial(forms.CorrectCrewForm, campaign=visit.campaign, force=crew.force, crew=crew)
    context = _allowed(visit, crew.force)
    return Task(
        corrections.correct_crew,
        form,
        {"crew": crew},
        edits=True,
        title=f"Correct {crew}",
        submit="Save",
        back=crew,
        **context,
    )


@command("forces/<uuid:force_id>/xp/", "award_xp", "Award experience", "Units and crews", forms.AwardXpForm)
def award_xp(visit: Visit, force_id: UUID) -> Task:
    require_gm(visit)
    force = commanded_force(visit, force_id)
    form = partial(forms.AwardXpForm, force=force)
    return Task(
        corrections.award_xp,
        form,
        {"force": force},
        title="Give or take XP",
        submit="Save",
        back=force,
        section="force",
    )
