from functools import partial

import msgspec
from django.http import HttpResponse, JsonResponse

from campaigns.core.campaign_actions import change_settings
from campaigns.core.changes import ADMITTED, Admission, version_of
from campaigns.core.commands import Visit, command
from campaigns.core.pages import CampaignRequest, campaign_view, require_gm
from campaigns.core.redraws import add_counts
from campaigns.core.tasks import Task
from campaigns.core.views.forms import SettingsForm


@campaign_view
def pulse(request: CampaignRequest) -> HttpResponse:
    response = JsonResponse({"counter": request.campaign.counter, "news": request.campaign.news})
    add_counts(response, request.member)
    return response


@campaign_view
def stream(request: CampaignRequest) -> HttpResponse:
    """`warchest.asgi` turns this answer into a stream of events. Under WSGI it puts the browser off for an hour."""
    campaign, member = request.campaign, request.member
    admitted = msgspec.json.encode(Admission(campaign.pk, member.pk, version_of(campaign), member.notice_count or 0))
    return HttpResponse("retry: 3600000\n\n", "text/event-stream", headers={ADMITTED: admitted.decode()})


@command("settings/", "settings", "Change the campaign's settings", "Campaign", SettingsForm)
def settings(visit: Visit) -> Task:
    require_gm(visit)
    return Task(
        change_settings,
        partial(SettingsForm, campaign=visit.campaign),
        title="Settings",
        intro="A change counts from now on, and shows in the journal. It never alters the past.",
        submit="Save settings",
        section="settings",
        quiet=True,
        edits=True,
    )
