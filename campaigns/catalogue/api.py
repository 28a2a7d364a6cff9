from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.generics import ListAPIView

from campaigns.catalogue.models import Design
from campaigns.catalogue.selectors import matching, site_designs
from campaigns.core.api_base import Pages


class DesignSerializer(serializers.ModelSerializer):
    tons = serializers.FloatField(help_text="Of the whole unit.")

    class Meta:
        model = Design
        fields = ["id", *Design().figures(), "weight_class", "unofficial"]


@extend_schema_view(
    get=extend_schema(
        summary="Search the site's designs",
        parameters=[OpenApiParameter("search", str, description="A name or a part of one. The closest come first.")],
    )
)
class Designs(ListAPIView):
    """Designs of every year, unofficial ones too. Those that were typed in for one campaign are not listed."""

    serializer_class = DesignSerializer
    pagination_class = Pages

    def get_queryset(self) -> QuerySet[Design]:
        return matching(site_designs(), self.request.query_params.get("search", ""))


urlpatterns = [path("designs/", Designs.as_view(), name="api_designs")]
