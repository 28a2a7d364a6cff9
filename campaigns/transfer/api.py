from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import (
    BooleanField,
    CharField,
    DateTimeField,
    DictField,
    FileField,
    IntegerField,
    ListField,
    Serializer,
    UUIDField,
)
from rest_framework.views import APIView

from accounts.models import User
from campaigns.core.api.calling import key_of
from campaigns.core.api.entrance import ANSWERS, call_to, entered
from campaigns.core.api.reading import Reads
from campaigns.core.api.reads import require_gm
from campaigns.core.api.shapes import shape
from campaigns.core.api.translation import body_of
from campaigns.core.api_base import IDEMPOTENCY_KEY, Problem, member_for, refuse_a_preview
from campaigns.core.call import earlier_entry
from campaigns.core.models import Member
from campaigns.transfer.claims import claim_place
from campaigns.transfer.importing import import_campaign
from campaigns.transfer.models import Claim
from campaigns.transfer.reading import MOST_BYTES
from campaigns.transfer.writing import export

reads = Reads()


ClaimOut = shape("Claim", id=UUIDField(), name=CharField(source="member.name"), page=CharField(source="link"))


@reads.paged("places/", "People", ClaimOut)
def claims(member: Member) -> QuerySet[Claim]:
    """The places in an imported campaign that wait to be claimed, for a GM."""
    require_gm(member)
    return Claim.objects.filter(campaign=member.campaign).select_related("member")


class CampaignFile(Serializer):
    format = CharField()
    version = IntegerField()
    exported_at = DateTimeField()
    exported_by = UUIDField(help_text="The id of the member.")
    left_out = ListField(child=CharField(), help_text="What no such file holds.")
    set_back = ListField(child=CharField(), help_text="What that means for this campaign.")
    campaign = DictField()
    tables = DictField(child=ListField(child=DictField()))
    site_designs = ListField(child=DictField())


class ExportView(APIView):
    @extend_schema(
        operation_id="export_campaign",
        summary="The campaign as a file that another site can import",
        description="As far as the asker may see it, and with no sealed choice at all.",
        responses={200: CampaignFile, 401: Problem, 404: Problem},
    )
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        return HttpResponse(export(member_for(request, campaign_id)), content_type="application/json")


Arrival = shape(
    "Arrival",
    file=FileField(),
    as_exporter=BooleanField(default=True, help_text="Take the place of whoever exported it, or join as a new GM."),
)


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
        call = call_to(request, found.campaign)
        if entry := earlier_entry(call.actor, call.key, call.fingerprint):
            return entered(entry)
        if found.retired:
            raise Http404
        return entered(claim_place(call, claim=found))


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
        return entered(import_campaign(request.user, content, as_exporter=own, key=key_of(request)))


urlpatterns = [
    *reads,
    path("campaigns/<uuid:campaign_id>/export/", ExportView.as_view()),
    path("campaigns/import/", ImportCampaign.as_view(), name="api_campaign_import"),
    path("claim/<slug:token>/", ClaimPlace.as_view(), name="api_claim"),
]
