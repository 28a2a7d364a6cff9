"""The list of game nights, a night's page and its papers, and the calendar."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from accounts.links import absolute
from campaigns.core.pages import CampaignRequest, campaign_view, find, page, paged
from campaigns.nights.feed import calendar_of, feed_path, member_with
from campaigns.nights.models import Night, Reply
from campaigns.nights.plan import plan_of
from campaigns.nights.readiness import readiness_of
from campaigns.nights.selectors import not_over, turnouts
from campaigns.opposition.packing import packing_list
from campaigns.printing.bundles import print_bundle


@campaign_view
def nights(request: CampaignRequest) -> HttpResponse:
    ahead, earlier = not_over(request.campaign), "earlier" in request.GET
    past = Night.objects.filter(campaign=request.campaign).exclude(pk__in=[each.pk for each in ahead]).reverse()
    rows = paged(request, past if earlier else ahead, 12)
    return page(
        request,
        "nights/nights.html",
        rows=rows,
        turnouts=turnouts(rows),
        earlier=earlier,
        has_earlier=past.exists(),
        answers=Reply.Answer.choices,
        section="nights",
    )


@campaign_view
def night(request: CampaignRequest, night_id: UUID) -> HttpResponse:
    plan = plan_of(request.campaign, find(request, Night, night_id))
    return page(
        request,
        "nights/night.html",
        plan=plan,
        tables=readiness_of(plan, request.member),
        night=plan.night,
        turnout=plan.turnout,
        runs=request.member.is_gm and not plan.night.canceled and not request.campaign.archived_at,
        answers=Reply.Answer.choices,
        section="nights",
    )


@campaign_view
def papers(request: CampaignRequest, night_id: UUID) -> HttpResponse:
    plan = plan_of(request.campaign, find(request, Night, night_id))
    to_pack = (table for table in plan.tables if table.counts_models and table.battles and not table.played)
    lists = ((table, packing_list(table.battles[0], None)) for table in to_pack)
    return print_bundle(
        request,
        plan.to_print,
        title=f"Papers for {plan.night}",
        back=plan.night,
        cover="nights/_cover.html",
        labels={battle.pk: str(table.row) for table in plan.tables for battle in table.battles},
        plan=plan,
        packing_lists=[(table, packing) for table, packing in lists if packing],
        section="nights",
    )


@campaign_view
def calendar(request: CampaignRequest) -> HttpResponse:
    address = absolute(request, feed_path(request.member))
    subscribe = f"webcal://{address.partition('://')[2]}"
    return page(request, "nights/calendar.html", address=address, subscribe=subscribe, section="nights")


@require_safe
def feed(request: HttpRequest, token: str) -> HttpResponse:
    """A calendar cannot sign in, so the address is the secret."""
    if not (member := member_with(token)):
        raise Http404
    content = calendar_of(member, absolute(request, "/").removesuffix("/"))
    response = HttpResponse(content, "text/calendar; charset=utf-8", headers={"X-Robots-Tag": "noindex"})
    patch_cache_control(response, private=True, no_cache=True)
    return response


urlpatterns = [
    path("game-nights/", nights, name="nights"),
    path("game-nights/<uuid:night_id>/", night, name="night"),
    path("game-nights/<uuid:night_id>/print/", papers, name="night_papers"),
    path("calendar/", calendar, name="calendar"),
]
site_patterns = [path("calendar/<slug:token>.ics", feed, name="calendar_feed")]
