from django.db.models import QuerySet
from rest_framework.serializers import CharField, DictField, IntegerField, UUIDField

from campaigns.core.api.reading import Reads
from campaigns.core.api.shapes import shape
from campaigns.core.models import Member
from campaigns.miniatures.models import Collection
from campaigns.miniatures.selectors import collections_in

urlpatterns = reads = Reads()

CollectionOut = shape(
    "Collection",
    member=UUIDField(source="member_id"),
    name=CharField(source="member.name"),
    counts=DictField(child=IntegerField(), help_text="By chassis."),
)


@reads.paged("miniatures/", "Battles", CollectionOut)
def miniatures(member: Member) -> QuerySet[Collection]:
    """The members' collections of miniatures."""
    return collections_in(member.campaign_id)
