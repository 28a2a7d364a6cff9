"""Joining a campaign by the API, and its mail."""

from uuid import UUID

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BooleanField, UUIDField
from rest_framework.views import APIView

from accounts.models import User
from campaigns.core import member_actions
from campaigns.core.api.calling import fingerprint_of, key_of
from campaigns.core.api.reading import IN_A_CAMPAIGN
from campaigns.core.api.shapes import shape
from campaigns.core.api.translation import body_of
from campaigns.core.api_base import IDEMPOTENCY_KEY, Problem, Written, member_for, refuse_a_preview, written
from campaigns.core.call import Call, earlier_entry
from campaigns.core.errors import Conflict
from campaigns.core.models import Campaign, Entry, Invitation, Member, NoMail

ANSWERS = {200: shape("Entered", Written, campaign=UUIDField()), 403: Problem, 409: Problem}
Mail = shape("Mail", mail=BooleanField())


def call_to(request: Request, campaign: Campaign) -> Call:
    assert isinstance(request.user, User)
    refuse_a_preview(request)
    return Call(campaign, request.user, key_of(request), fingerprint_of(request, body_of(request)))


def entered(entry: Entry) -> Response:
    return Response({**written(entry).data, "campaign": entry.campaign_id})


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
        found = Invitation.objects.select_related("campaign", "force").filter(token=token, revoked=False).first()
        if found is None:
            raise NotFound("This invitation was revoked, or part of its link is missing. Ask your GM for a new one.")
        call = call_to(request, found.campaign)
        found.force = member_actions.force_on_offer(found)
        inside = Member.objects.filter(campaign=found.campaign, user=call.actor, present=True).exists()
        if inside and not member_actions.seat_on_offer(found, call.actor.pk):
            if entry := earlier_entry(call.actor, call.key, call.fingerprint):
                return entered(entry)
            raise Conflict("You are already in this campaign. Only a GM can change your role.")
        return entered(member_actions.accept_invitation(call, invitation=found))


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
    path("join/<slug:token>/", Join.as_view(), name="api_join"),
    path(f"{IN_A_CAMPAIGN}notifications/", Notifications.as_view(), name="api_notifications"),
]
