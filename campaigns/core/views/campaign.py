from functools import partial

from django.http import HttpResponse, JsonResponse

from campaigns.core.campaign_actions import change_settings
from campaigns.core.form_pages import form_page
from campaigns.core.pages import CampaignRequest, campaign_view, require_gm
from campaigns.core.views.forms import SettingsForm


@campaign_view
def pulse(request: CampaignRequest) -> HttpResponse:
    response = JsonResponse({"counter": request.campaign.counter, "news": request.campaign.news})
    response["Warchest-Notices"] = getattr(request.member, "notice_count", None) or 0
    return response


@campaign_view
def settings(request: CampaignRequest) -> HttpResponse:
    require_gm(request)
    return form_page(
        request,
        change_settings,
        partial(SettingsForm, campaign=request.campaign),
        title="Settings",
        intro="A change counts from now on, and shows in the journal. It never alters the past.",
        submit="Save settings",
        section="settings",
        quiet=True,
    )
