from functools import partial
from uuid import UUID

from campaigns.core import force_actions
from campaigns.core.commands import Visit, command
from campaigns.core.pages import commanded_force, require_gm, require_player
from campaigns.core.tasks import Task
from campaigns.core.views.forms import EditForceForm, FoundForceForm, GrantCpForm, PurseForm, SeatForm


@command("forces/new/", "force_new", "Found a force", "Forces", FoundForceForm)
def found(visit: Visit) -> Task:
    require_player(visit)
    return Task(
        force_actions.found_force,
        partial(FoundForceForm, campaign=visit.campaign),
        title="Found a force",
        intro=f"It starts with {visit.campaign.rules.economy.starts_with}. "
        "To share someone else's force, ask a GM to add you to it.",
        submit="Found the force",
        back=visit.campaign,
        section="forces",
        quiet=True,
        priced=False,
    )


@command("forces/<uuid:force_id>/edit/", "force_edit", "Edit a force", "Forces", EditForceForm)
def edit(visit: Visit, force_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    form = partial(EditForceForm, force=force, member=visit.member)
    return Task(
        force_actions.edit_force,
        form,
        {"force": force},
        title="Name, emblem and notes",
        submit="Save",
        back=force,
        section="force",
        quiet=True,
        edits=True,
    )


@command("forces/<uuid:force_id>/purse/", "purse", "Set a force's purse", "Forces", PurseForm)
def purse(visit: Visit, force_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    if not force_actions.being_entered(force):
        require_gm(visit)
    return Task(
        force_actions.set_purse,
        partial(PurseForm, force=force, campaign=visit.campaign),
        {"force": force},
        title="Set the purse",
        intro="Enter what the force should hold. The difference goes into the ledger.",
        submit="Set the purse",
        edits=True,
        back=force,
        section="force",
    )


@command("forces/<uuid:force_id>/players/", "seat", "Seat a player in a force", "People", SeatForm)
def seat(visit: Visit, force_id: UUID) -> Task:
    require_gm(visit)
    force = commanded_force(visit, force_id)
    return Task(
        force_actions.seat_player,
        partial(SeatForm, force=force),
        {"force": force},
        title="Add a player",
        intro="They share the force's warchest, and bring Construction Points of their own. "
        "For someone who is not in the campaign yet, make an invitation on the People page.",
        submit="Add the player",
        back=force,
        section="force",
    )


@command("forces/<uuid:force_id>/cp/", "grant_cp", "Grant Construction Points", "Forces", GrantCpForm)
def grant_cp(visit: Visit, force_id: UUID) -> Task:
    require_gm(visit)
    force = commanded_force(visit, force_id)
    return Task(
        force_actions.grant_cp,
        partial(GrantCpForm, force=force),
        {"force": force},
        title="Give or take Construction Points",
        submit="Save",
        back=force,
        section="force",
    )
