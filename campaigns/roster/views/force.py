"""A force's own page."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.core import selectors
from campaigns.core.access import commands
from campaigns.core.models import Force, Member
from campaigns.core.pages import CampaignRequest, campaign_view, find, page
from campaigns.core.situation import Situation
from campaigns.core.todos import Rank, Todo
from campaigns.roster.lances.selectors import grouped, word_for
from campaigns.roster.models import Crew, Unit
from campaigns.roster.next_actions import NextActions
from campaigns.roster.selectors import roster_of


def _next_steps(member: Member, force: Force) -> list[Todo]:
    own = (step for step in Situation(member.campaign).steps(member) if step.force == force and step.rank != Rank.GM)
    return list(own)[:2]


@campaign_view
def force(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    campaign, member, found = request.campaign, request.member, find(request, Force, force_id)
    if found.building:
        return redirect(found.url("build"))
    roster = roster_of(campaign.rules, found)
    spenders = selectors.spending_by_player(found)
    seat = next((spender.seat for spender in spenders if spender.seat.member_id == member.pk), None)
    may = commands(member, found) if seat is None else member.plays and found.active
    can = NextActions(roster, member)
    return page(
        request,
        "roster/force.html",
        force=found,
        roster=roster,
        groups=grouped(found.lances.all(), roster.units),
        lance_word=word_for(found),
        steps=_next_steps(member, found) if seat and may else [],
        ready_to_train=can.ready_to_train() if may else (),
        ways_to_crew=can.ways_to_crew() if may else {},
        spenders=spenders,
        stores=found.gear.filter(unit=None),
        commands=may,
        section="force",
    )


@campaign_view
def former(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    found = find(request, Force, force_id)
    units = found.units.exclude(status=Unit.Status.ACTIVE)
    crews = found.crews.exclude(status=Crew.Status.ACTIVE)
    return page(request, "roster/former.html", force=found, units=units, crews=crews, section="force")
