"""Starting or importing a campaign, joining one, and its mail."""

from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BooleanField, FileField, UUIDField
from rest_framework.views import APIView

from accounts.models import User
from campaigns.core import member_actions
from campaigns.core.api_base import IDEMPOTENCY_KEY, Problem, Written, member_for, refuse_a_preview, written
from campaigns.core.call import Call, earlier_entry
from campaigns.core.errors import Conflict
from campaigns.core.models import Campaign, Entry, Invitation, Member, NoMail
from campaigns.home.founding import start_campaign
from campaigns.home.views import NewCampaignForm
from campaigns.hub.api.exchange import fingerprint_of, key_of
from campaigns.hub.api.reading import IN_A_CAMPAIGN
from campaigns.hub.api.shapes import shape
from campaigns.hub.api.special import Unjournaled
from campaigns.hub.api.translation import body_of, default_of, form_data, problem_in, require_known
from campaigns.hub.api.twins import body_schema
from campaigns.transfer.claims import claim_place
from campaigns.transfer.importing import import_campaign
from campaigns.transfer.models import Claim
from campaigns.transfer.reading import MOST_BYTES

ANSWERS = {200: shape("Entered", Written, campaign=UUIDField()), 403: Problem, 409: Problem}
Arrival = shape(
    "Arrival",
    file=FileField(),
    as_exporter=BooleanField(default=True, help_text="Take the place of whoever exported it, or join as a new GM."),
)
Mail = shape("Mail", mail=BooleanField())


def _call(request: Request, campaign: Campaign) -> Call:
    assert isinstance(request.user, User)
    refuse_a_preview(request)
    return Call(campaign, request.user, key_of(request), fingerprint_of(request, body_of(request)))


def _entered(entry: Entry) -> Response:
    return Response({**written(entry).data, "campaign": entry.campaign_id})


class NewCampaign(APIView):
    @extend_schema(
        operation_id="campaign_new",
        summary="Start a campaign, as its GM",
        tags=["Campaign"],
        request={"application/json": body_schema((NewCampaignForm,), Unjournaled) | {"description": ""}},
        responses=ANSWERS,
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request) -> Response:
        blank, body = NewCampaignForm(None), body_of(request)
        require_known(body, blank.fields, f"It takes {', '.join(blank.fields)}.")
        form = NewCampaignForm(form_data(blank.fields, {field.name: default_of(field) for field in blank} | body))
        if not form.is_valid():
            return Response(problem_in(form), 400)
        shipped_tracks = form.cleaned_data.get("shipped_tracks", False)
        return _entered(start_campaign(_call(request, form.campaign()), shipped_tracks=shipped_tracks))


class Join(APIView):
    @extend_schema(
        operation_id="join",
        summary="Accept an invitation",
        tags=["People"],
        request=None,
        responses=ANSWERS,
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request, token: str) -> Response:
        found = get_object_or_404(Invitation.objects.select_related("campaign", "force"), token=token, revoked=False)
        call = _call(request, found.campaign)
        found.force = member_actions.force_on_offer(found)
        inside = Member.objects.filter(campaign=found.campaign, user=call.actor, present=True).exists()
        if inside and not member_actions.seat_on_offer(found, call.actor.pk):
            if entry := earlier_entry(call.actor, call.key, call.fingerprint):
                return _entered(entry)
            raise Conflict("You are already in this campaign. Only a GM can change your role.")
        return _entered(member_actions.accept_invitation(call, invitation=found))


class ClaimPlace(APIView):
    @extend_schema(
        operation_id="claim",
        summary="Claim your place in an imported campaign",
        tags=["People"],
        request=None,
        responses=ANSWERS,
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request, token: str) -> Response:
        # A used link is retired, and still answers a repeat.
        found = get_object_or_404(Claim._base_manager.select_related("campaign", "member"), token=token)
        call = _call(request, found.campaign)
        if entry := earlier_entry(call.actor, call.key, call.fingerprint):
            return _entered(entry)
        if found.retired:
            raise Http404
        return _entered(claim_place(call, claim=found))


class ImportCampaign(APIView):
    parser_classes = (MultiPartParser,)

    @extend_schema(
        operation_id="campaign_import",
        summary="Import a campaign's export",
        tags=["Campaign"],
        request=Arrival,
        responses=ANSWERS,
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request) -> Response:
        assert isinstance(request.user, User)
        refuse_a_preview(request)
        body = Arrival(data=body_of(request) | request.FILES.dict())
        body.is_valid(raise_exception=True)
        content, own = body.validated_data["file"].read(MOST_BYTES + 1), body.validated_data["as_exporter"]
        return _entered(import_campaign(request.user, content, as_exporter=own, key=key_of(request)))


class Notifications(APIView):
    @extend_schema(
        operation_id="notifications",
        summary="Turn your mail from a campaign on or off",
        tags=["Campaign"],
        request=Mail,
        responses=Mail,
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request, campaign_id: UUID) -> Response:
        member, body = member_for(request, campaign_id), Mail(data=request.data)
        refuse_a_preview(request)
        body.is_valid(raise_exception=True)
        if body.validated_data["mail"]:
            NoMail.objects.filter(member=member).delete()
        else:
            NoMail.objects.get_or_create(member=member)
        return Response(body.data)


urlpatterns = [
    path("campaigns/new/", NewCampaign.as_view(), name="api_campaign_new"),
    path("campaigns/import/", ImportCampaign.as_view(), name="api_campaign_import"),
    path("claim/<slug:token>/", ClaimPlace.as_view(), name="api_claim"),
    path("join/<slug:token>/", Join.as_view(), name="api_join"),
    path(f"{IN_A_CAMPAIGN}notifications/", Notifications.as_view(), name="api_notifications"),
]
