from functools import partial
from uuid import UUID

from django.http import HttpResponse

from campaigns.core import force_actions
from campaigns.core.form_pages import form_page
from campaigns.core.pages import CampaignRequest, campaign_view, commanded_force, require_gm, require_player
from campaigns.core.views.forms import EditForceForm, FoundForceForm, GrantCpForm, PurseForm, SeatForm
from rules.names import count


@campaign_view
def found(request: CampaignRequest) -> HttpResponse:
    require_player(request)
    rules = request.campaign.rules
    crews = sum(int(rules[f"company.{grade}"]) for grade in ("commanders", "regulars", "greens"))
    start = (
        f"{rules['company.cbills']} C-bills and {count(crews, 'crew')}"
        if rules.fortune
        else (
            f"{rules['start.wp']} Warchest Points, and each of its players has {rules['start.cp']} "
            "Construction Points for units and crews"
        )
    )
    return form_page(
        request,
        force_actions.found_force,
        partial(FoundForceForm, campaign=request.campaign),
        title="Found a force",
        intro=f"It starts with {start}. To share someone else's force, ask a GM to add you to it.",
        submit="Found the force",
        back=request.campaign,
        quiet=True,
        priced=False,
    )


@campaign_view
def edit(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    force = commanded_force(request, force_id)
    form = partial(EditForceForm, force=force, member=request.member)
    return form_page(
        request,
        force_actions.edit_force,
        form,
        {"force": force},
        title="Name, emblem and notes",
        submit="Save",
        back=force,
        quiet=True,
    )


@campaign_view
def purse(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    force = commanded_force(request, force_id)
    if not force_actions.being_entered(force):
        require_gm(request)
    return form_page(
        request,
        force_actions.set_purse,
        partial(PurseForm, force=force, campaign=request.campaign),
        {"force": force},
        title="Set the purse",
        intro="Enter what the force should hold. The difference goes into the ledger.",
        submit="Set the purse",
        back=force,
    )


@campaign_view
def seat(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    require_gm(request)
    force = commanded_force(request, force_id)
    return form_page(
        request,
        force_actions.seat_player,
        partial(SeatForm, force=force),
        {"force": force},
        title="Add a player",
        intro="They share the force's warchest, and bring Construction Points of their own. "
        "For someone who is not in the campaign yet, make an invitation on the People page.",
        submit="Add the player",
        back=force,
    )


@campaign_view
def grant_cp(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    require_gm(request)
    force = commanded_force(request, force_id)
    return form_page(
        request,
        force_actions.grant_cp,
        partial(GrantCpForm, force=force),
        {"force": force},
        title="Give or take Construction Points",
        submit="Save",
        back=force,
    )
