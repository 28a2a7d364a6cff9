from uuid import UUID

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.views import APIView

from campaigns.core.api_base import Problem, member_for
from campaigns.transfer.writing import export


class CampaignFile(serializers.Serializer):
    format = serializers.CharField()
    version = serializers.IntegerField()
    exported_at = serializers.DateTimeField()
    exported_by = serializers.UUIDField(help_text="The id of the member.")
    left_out = serializers.ListField(child=serializers.CharField(), help_text="What no such file holds.")
    set_back = serializers.ListField(child=serializers.CharField(), help_text="What that means for this campaign.")
    campaign = serializers.DictField()
    tables = serializers.DictField(child=serializers.ListField(child=serializers.DictField()))
    site_designs = serializers.ListField(child=serializers.DictField())


class ExportView(APIView):
    @extend_schema(
        operation_id="export_campaign",
        summary="The campaign as a file that another site can import",
        description="As far as the asker may see it, and with no sealed choice at all.",
        responses={200: CampaignFile, 401: Problem, 404: Problem},
    )
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        return HttpResponse(export(member_for(request, campaign_id)), content_type="application/json")


urlpatterns = [path("campaigns/<uuid:campaign_id>/export/", ExportView.as_view())]
