"""The API's reads of a campaign's designs and tables."""

from django.db.models import QuerySet
from django.http import QueryDict
from rest_framework.serializers import CharField, IntegerField, UUIDField

from campaigns.catalogue.api import DesignSerializer
from campaigns.catalogue.imported_tables import filed_tables
from campaigns.catalogue.models import AssignmentTable, Design
from campaigns.catalogue.selectors import designs_in, matching
from campaigns.core.api.reading import Reads
from campaigns.core.api.shapes import shape
from campaigns.core.models import Member

urlpatterns = reads = Reads()


@reads.paged("designs/", "Designs and files", DesignSerializer, search="A name or a part of one.")
def campaign_designs(member: Member, query: QueryDict) -> QuerySet[Design]:
    """The designs that this campaign may use."""
    return matching(designs_in(member.campaign), query.get("search", ""))


TableOut = shape("ImportedTable", id=UUIDField(), title=CharField(), year=IntegerField(allow_null=True))


@reads.paged("designs/tables/imported/", "Designs and files", TableOut)
def imported_tables(member: Member) -> QuerySet[AssignmentTable]:
    """The imported assignment tables."""
    return filed_tables(member.campaign).defer("entries", "names").order_by("title", "key")
