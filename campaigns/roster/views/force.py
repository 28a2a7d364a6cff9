"""A force's own page."""

from collections.abc import Callable
from typing import TypeVar, cast
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.functional import SimpleLazyObject

from campaigns.core import selectors
from campaigns.core.models import Force, Member
from campaigns.core.pages import CampaignRequest, campaign_view, find, page
from campaigns.core.redraws import about_one_force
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


def _next_steps(situation: Situation, member: Member, force: Force) -> list[Todo]:
    return [step for step in situation.steps(member) if step.force == force and step.rank != Rank.GM][:2]


@campaign_view
@about_one_force
def force(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    campaign, member, situation = request.campaign, request.member, Situation(request.campaign)
    if not (found := next((each for each in situation.forces if each.pk == force_id), None)):
        raise Http404
    if found.building:
        return redirect(found.url("build"))
    seated = found.pk in situation.seats_of(member)
    may = found.active and (seated or member.is_gm)
    # The template keeps what it draws from the force's rows, and then needs nothing that is read `_later`.
    roster = _later(lambda: roster_of(campaign.rules, found, sheets=False))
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
        steps=_next_steps(situation, member, found) if seated and may else [],
        ready_to_train=_later(can.ready_to_train) if may else (),
        ways_to_crew=_later(can.ways_to_crew) if may else {},
        shared=sum(seat.force_id == found.pk for seat in situation.seats) > 1,
        spenders=_later(lambda: selectors.spending_by_player(found)),
        stores=_later(lambda: list(found.gear.filter(unit=None))),
        commands=may,
        section="force",
    )


@campaign_view
def former(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    found = find(request, Force, force_id)
    units = found.units.exclude(status=Unit.Status.ACTIVE)
    crews = found.crews.exclude(status=Crew.Status.ACTIVE)
    return page(request, "roster/former.html", force=found, units=units, crews=crews, section="force")
