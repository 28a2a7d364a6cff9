"""Starting a campaign by the API."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.core.api.commands import body_schema
from campaigns.core.api.entrance import ANSWERS, call_to, entered
from campaigns.core.api.translation import body_of, default_of, form_data, problem_in, require_known
from campaigns.core.api_base import IDEMPOTENCY_KEY
from campaigns.core.founding import start_campaign
from campaigns.home.campaign_list import NewCampaignForm


class NewCampaign(APIView):
    @extend_schema(
        operation_id="campaign_new",
        summary="Start a campaign, as its GM",
        tags=["Campaign"],
        request={"application/json": body_schema((NewCampaignForm,)) | {"description": ""}},
        responses=ANSWERS,
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request) -> Response:
        blank, body = NewCampaignForm(None), body_of(request)
        require_known(body, blank.fields, f"It takes {', '.join(blank.fields)}.")
        form = NewCampaignForm(form_data(blank.fields, {field.name: default_of(field) for field in blank} | body))
        if not form.is_valid():
            return Response(problem_in(form), 400)
        return entered(start_campaign(call_to(request, form.campaign()), **form.options()))


urlpatterns = [
    path("campaigns/new/", NewCampaign.as_view(), name="api_campaign_new"),
]
