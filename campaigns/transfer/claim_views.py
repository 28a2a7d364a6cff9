from collections import defaultdict
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from accounts.links import absolute
from campaigns.core.command_pages import call_from
from campaigns.core.commands import Visit, command
from campaigns.core.models import Entry, Force, Member, Seat
from campaigns.core.pages import CampaignRequest, campaign_view, done, find, page, repeated, require_gm
from campaigns.core.tasks import Task
from campaigns.transfer.claims import IMPORT, came_in_the_file, claim_place, renew_claim, withdraw_claim
from campaigns.transfer.models import Claim
from campaigns.transfer.sight import NEVER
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
        arrival=Entry.objects.filter(campaign=request.campaign, kind=IMPORT).defer("changes").order_by("number").last(),
        left_out=NEVER,
        section="people",
    )


def _about_claim(visit: Visit, claim_id: UUID) -> tuple[Claim, dict[str, Any]]:
    require_gm(visit)
    back = {"back": visit.campaign.url("claims"), "back_label": "Places to claim", "section": "people"}
    return find(visit, Claim.objects.select_related("member"), claim_id), back


@command("places/<uuid:claim_id>/renew/", "claim_renew", "Make a new link to an unclaimed place", "People")
def renew(visit: Visit, claim_id: UUID) -> Task:
    found, back = _about_claim(visit, claim_id)
    return Task(
        renew_claim,
        fixed={"claim": found},
        title=f"A new link for {found.member}?",
        intro="The old one stops working.",
        submit="Make a new link",
        quiet=True,
        **back,
    )


@command("places/<uuid:claim_id>/withdraw/", "claim_withdraw", "Give up an unclaimed place", "People")
def withdraw(visit: Visit, claim_id: UUID) -> Task:
    found, back = _about_claim(visit, claim_id)
    return Task(
        withdraw_claim,
        fixed={"claim": found},
        title=f"Is {found.member} not coming?",
        intro="The link stops working for good, and they count as having left. Their forces and history stay.",
        submit="Give up the place",
        danger=True,
        quiet=True,
        **back,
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
    own = Member.objects.filter(campaign=found.campaign, user=request.user.pk, present=True).first()
    context: dict[str, Any] = {"claim": found, "forces": forces, "problem": problem, "own": own}
    context["gives_back"] = own and came_in_the_file(own)
    return render(request, "transfer/claim.html", context, status=400 if problem else 200)
