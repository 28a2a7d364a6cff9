from django.db.models import QuerySet
from django.http import QueryDict
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.generics import ListAPIView

from campaigns.catalogue.imported_tables import filed_tables
from campaigns.catalogue.models import AssignmentTable, Design
from campaigns.catalogue.selectors import designs_in, matching, site_designs
from campaigns.core.api.reading import Reads
from campaigns.core.api.shapes import shape
from campaigns.core.api_base import Pages
from campaigns.core.models import Member

reads = Reads()


class DesignSerializer(serializers.ModelSerializer):
    tons = serializers.FloatField(help_text="Of the whole unit.")

    class Meta:
        model = Design
        fields = [
            *("id", *(name for name in Design().figures() if name != "build"), "weight_class", "unofficial"),
            *("bv_worked", "cost_worked"),
        ]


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


@reads.paged("designs/", "Designs and files", DesignSerializer, search="A name or a part of one.")
def campaign_designs(member: Member, query: QueryDict) -> QuerySet[Design]:
    """The designs that this campaign may use."""
    return matching(designs_in(member.campaign), query.get("search", ""))


TableOut = shape(
    "ImportedTable",
    id=serializers.UUIDField(),
    title=serializers.CharField(),
    year=serializers.IntegerField(allow_null=True),
)


@reads.paged("designs/tables/imported/", "Designs and files", TableOut)
def imported_tables(member: Member) -> QuerySet[AssignmentTable]:
    """The imported assignment tables."""
    return filed_tables(member.campaign).defer("entries", "names").order_by("title", "key")


urlpatterns = [path("designs/", Designs.as_view(), name="api_designs"), *reads]
