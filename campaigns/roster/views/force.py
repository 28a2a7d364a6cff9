"""A force's own page."""

from collections.abc import Callable
from typing import TypeVar, cast
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.functional import SimpleLazyObject

from campaigns.core import selectors
from campaigns.core.access import commands
from campaigns.core.models import Force, Member
from campaigns.core.pages import CampaignRequest, campaign_view, find, page
from campaigns.core.situation import Situation
from campaigns.core.todos import Rank, Todo
from campaigns.core.versions import version
from campaigns.roster.lances.selectors import grouped, word_for
from campaigns.roster.models import Crew, Unit
from campaigns.roster.next_actions import NextActions
from campaigns.roster.selectors import roster_of
from campaigns.roster.summaries import summary_of

T = TypeVar("T")


def _later(read: Callable[[], T]) -> T:
    return cast(T, SimpleLazyObject(read))


def _next_steps(member: Member, force: Force) -> list[Todo]:
    own = (step for step in Situation(member.campaign).steps(member) if step.force == force and step.rank != Rank.GM)
    return list(own)[:2]


@campaign_view
def force(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    campaign, member, found = request.campaign, request.member, find(request, Force, force_id)
    if found.building:
        return redirect(found.url("build"))
    # The template keeps what it draws from the roster, and then needs none of these.
    roster = _later(lambda: roster_of(campaign.rules, found, sheets=False))
    spenders = selectors.spending_by_player(found)
    seat = next((spender.seat for spender in spenders if spender.seat.member_id == member.pk), None)
    may = commands(member, found) if seat is None else member.plays and found.active
    can = NextActions(roster, member)
    return page(
        request,
        "roster/force.html",
        force=found,
        roster=roster,
        summary=summary_of(campaign, found),
        version=version(campaign, found, Member),
        groups=_later(lambda: grouped(found.lances.all(), roster.units)),
        lance_word=word_for(found),
        steps=_next_steps(member, found) if seat and may else [],
        ready_to_train=_later(can.ready_to_train) if may else (),
        ways_to_crew=_later(can.ways_to_crew) if may else {},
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
