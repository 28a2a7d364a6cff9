from collections import defaultdict
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from accounts.links import absolute
from campaigns.core.form_pages import call_from, form_page
from campaigns.core.models import Entry, Force, Seat
from campaigns.core.pages import CampaignRequest, campaign_view, done, find, page, repeated, require_gm
from campaigns.transfer import importing
from campaigns.transfer.claims import claim_place, renew_claim, withdraw_claim
from campaigns.transfer.models import Claim
from rules.refusal import Refusal


@campaign_view
def claims(request: CampaignRequest) -> HttpResponse:
    require_gm(request)
    forces = defaultdict(list)
    for seat in Seat.objects.filter(campaign=request.campaign).select_related("force"):
        forces[seat.member_id].append(seat.force)
    waiting = Claim.objects.filter(campaign=request.campaign).select_related("member").order_by("member__created_at")
    return page(
        request,
        "transfer/claims.html",
        places=[(each, forces[each.member_id], absolute(request, each.link)) for each in waiting],
        arrival=Entry.objects.filter(campaign=request.campaign, kind=importing.KIND).defer("changes").first(),
        section="people",
    )


def _from_claims(request: CampaignRequest) -> dict[str, Any]:
    return {"back": request.campaign.url("claims"), "back_label": "Places to claim", "section": "people"}


@campaign_view
def renew(request: CampaignRequest, claim_id: UUID) -> HttpResponse:
    require_gm(request)
    found = find(request, Claim.objects.select_related("member"), claim_id)
    return form_page(
        request,
        renew_claim,
        fixed={"claim": found},
        title=f"A new link for {found.member}?",
        intro="The old one stops working.",
        submit="Make a new link",
        quiet=True,
        **_from_claims(request),
    )


@campaign_view
def withdraw(request: CampaignRequest, claim_id: UUID) -> HttpResponse:
    require_gm(request)
    found = find(request, Claim.objects.select_related("member"), claim_id)
    return form_page(
        request,
        withdraw_claim,
        fixed={"claim": found},
        title=f"Is {found.member} not coming?",
        intro="The link stops working for good, and they count as having left. Their forces and history stay.",
        submit="Give up the place",
        danger=True,
        quiet=True,
        **_from_claims(request),
    )


@require_http_methods(["GET", "HEAD", "POST"])
def claim(request: HttpRequest, token: str) -> HttpResponse:
    if request.user.is_authenticated and (response := repeated(request)):
        return response
    found, problem = Claim.objects.filter(token=token).select_related("campaign", "member").first(), ""
    if found is None:
        return render(request, "transfer/claim.html", status=404)
    if request.user.is_authenticated and request.method == "POST":
        try:
            return done(request, claim_place(call_from(request, found.campaign, priced=False), claim=found))
        except Refusal as refusal:
            problem = refusal.message
    forces = Force.objects.filter(seats__member=found.member, seats__retired=False)
    context = {"claim": found, "forces": forces, "problem": problem}
    return render(request, "transfer/claim.html", context, status=400 if problem else 200)
