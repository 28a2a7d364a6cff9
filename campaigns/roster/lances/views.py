from functools import partial
from uuid import UUID

from campaigns.core.commands import Visit, command
from campaigns.core.models import Force
from campaigns.core.pages import commanded_force, find, require_command
from campaigns.core.tasks import FormFactory, Task
from campaigns.roster.lances import actions
from campaigns.roster.lances.forms import LanceForm
from campaigns.roster.lances.selectors import word_for
from campaigns.roster.models import Lance
from campaigns.roster.selectors import roster_of

TAG = "Units and crews"


def _form(visit: Visit, force: Force, lance: Lance | None = None) -> FormFactory:
    roster = roster_of(visit.campaign.rules, force, owners=False, sheets=False)
    return partial(LanceForm, roster=roster, lances=list(force.lances.all()), lance=lance)


def _commanded_lance(visit: Visit, lance_id: UUID) -> Lance:
    lance = find(visit, Lance.objects.select_related("force"), lance_id)
    require_command(visit, lance.force)
    return lance


@command("forces/<uuid:force_id>/lances/new/", "lance_new", "Form a lance, Star or Level II", TAG, LanceForm)
def form_lance(visit: Visit, force_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    word = word_for(force)
    return Task(
        actions.form_lance,
        _form(visit, force),
        {"force": force},
        title=f"Form a {word}",
        intro=f"A {word} deploys in one tap, and stands together on the roster. A unit belongs to one at most.",
        submit="Form it",
        back=force,
        quiet=True,
        section="force",
    )


@command("lances/<uuid:lance_id>/edit/", "lance_edit", "Change a lance's name, units or leader", TAG, LanceForm)
def change_lance(visit: Visit, lance_id: UUID) -> Task:
    lance = _commanded_lance(visit, lance_id)
    return Task(
        actions.change_lance,
        _form(visit, lance.force, lance),
        {"lance": lance},
        template="roster/lance.html",
        edits=True,
        title=lance.name,
        submit="Save",
        lance=lance,
        back=lance.force,
        quiet=True,
        section="force",
    )


@command("lances/<uuid:lance_id>/dissolve/", "lance_dissolve", "Dissolve a lance", TAG)
def dissolve_lance(visit: Visit, lance_id: UUID) -> Task:
    lance = _commanded_lance(visit, lance_id)
    return Task(
        actions.dissolve_lance,
        fixed={"lance": lance},
        title=f"Dissolve {lance}?",
        submit="Dissolve it",
        danger=True,
        back=lance.force,
        section="force",
    )
