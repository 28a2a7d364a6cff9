from collections import defaultdict
from functools import partial
from typing import Any
from urllib.parse import urlsplit
from uuid import UUID

import segno
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from accounts.links import absolute
from campaigns.core import member_actions
from campaigns.core.command_pages import call_from
from campaigns.core.commands import Visit, command
from campaigns.core.models import Invitation, Member, Seat
from campaigns.core.pages import CampaignRequest, campaign_view, done, find, page, repeated, require_gm
from campaigns.core.tasks import Task
from campaigns.core.views.forms import InviteForm, RoleForm
from rules.refusal import Refusal


def _people(visit: Visit) -> dict[str, Any]:
    return {"back": visit.campaign.url("people"), "back_label": "People", "section": "people"}


@campaign_view
def people(request: CampaignRequest) -> HttpResponse:
    forces = defaultdict(list)
    for seat in Seat.objects.filter(campaign=request.campaign).select_related("force"):
        forces[seat.member_id].append(seat.force)
    members = [(each, forces[each.pk]) for each in Member.objects.filter(campaign=request.campaign, present=True)]
    invitations = Invitation.objects.filter(campaign=request.campaign, revoked=False).select_related("force")
    return page(
        request,
        "core/people.html",
        members=members,
        invitations=[(each, member_actions.force_on_offer(each)) for each in invitations]
        if request.member.is_gm
        else [],
        section="people",
    )


@command("invitations/new/", "invite", "Make an invitation", "People", InviteForm)
def invite(visit: Visit) -> Task:
    require_gm(visit)
    return Task(
        member_actions.invite,
        partial(InviteForm, campaign=visit.campaign),
        title="Invite people",
        intro="You get a link and a QR code. Anyone who has either can join, until you revoke it.",
        submit="Make the link",
        quiet=True,
        **_people(visit),
    )


@campaign_view
def invitation(request: CampaignRequest, invitation_id: UUID) -> HttpResponse:
    require_gm(request)
    found = find(request, Invitation.objects.select_related("force"), invitation_id)
    link = absolute(request, reverse("join", args=[found.token]))
    code = segno.make(link, error="m").svg_inline(omitsize=True, light="#fff", title="QR code of the link")
    loopback = urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1")
    return page(
        request, "core/invitation.html", invitation=found, link=link, code=code, loopback=loopback, section="people"
    )


@command("invitations/<uuid:invitation_id>/revoke/", "revoke", "Revoke an invitation", "People")
def revoke(visit: Visit, invitation_id: UUID) -> Task:
    require_gm(visit)
    return Task(
        member_actions.revoke_invitation,
        fixed={"invitation": find(visit, Invitation, invitation_id)},
        title="Revoke this link?",
        intro="Nobody else can join by it. Anyone who has joined stays.",
        submit="Revoke",
        danger=True,
        quiet=True,
        **_people(visit),
    )


@command("people/<uuid:member_id>/role/", "member_role", "Change a member's role", "People", RoleForm)
def role(visit: Visit, member_id: UUID) -> Task:
    require_gm(visit)
    member = find(visit, Member, member_id)
    form = partial(RoleForm, initial={"role": member.role})
    return Task(
        member_actions.change_role,
        form,
        {"member": member},
        template="core/role.html",
        person=member,
        title=f"Role of {member}",
        submit="Change the role",
        edits=True,
        quiet=True,
        **_people(visit),
    )


@command("people/<uuid:member_id>/remove/", "member_remove", "Remove a member, or leave", "People")
def remove(visit: Visit, member_id: UUID) -> Task:
    member = find(visit, Member, member_id)
    leaving = member == visit.member
    if not leaving:
        require_gm(visit)
    return Task(
        member_actions.remove_member,
        fixed={"member": member},
        title=f"Leave {visit.campaign}?" if leaving else f"Remove {member}?",
        intro="Forces, units and history stay in the campaign. Coming back takes an invitation.",
        submit="Leave" if leaving else "Remove",
        danger=True,
        quiet=True,
        **_people(visit),
    )


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    found = Invitation.objects.filter(token=token, revoked=False).select_related("campaign", "force").first()
    if found is None:
        return render(request, "core/join.html", status=404)
    found.force, problem = member_actions.force_on_offer(found), ""
    if request.user.is_authenticated:
        if response := repeated(request):
            return response
        inside = Member.objects.filter(campaign=found.campaign, user=request.user, present=True).first()
        if inside and not member_actions.seat_on_offer(found, request.user.pk):
            if inside.role != found.role:
                messages.info(request, "You are already in this campaign. Only a GM can change your role.")
            return redirect(found.campaign.path)
        if request.method == "POST":
            try:
                call = call_from(request, found.campaign, priced=False)
                return done(request, member_actions.accept_invitation(call, invitation=found))
            except Refusal as refusal:
                problem = refusal.message
    return render(request, "core/join.html", {"invitation": found, "problem": problem}, status=400 if problem else 200)
