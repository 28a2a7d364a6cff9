"""The API's list of unclaimed places."""

from django.db.models import QuerySet
from rest_framework.serializers import CharField, UUIDField

from campaigns.core.api.reading import Reads
from campaigns.core.api.reads import require_gm
from campaigns.core.api.shapes import shape
from campaigns.core.models import Member
from campaigns.transfer.models import Claim

urlpatterns = reads = Reads()


ClaimOut = shape("Claim", id=UUIDField(), name=CharField(source="member.name"), page=CharField(source="link"))


@reads.paged("places/", "People", ClaimOut)
def claims(member: Member) -> QuerySet[Claim]:
    """The places in an imported campaign that wait to be claimed, for a GM."""
    require_gm(member)
    return Claim.objects.filter(campaign=member.campaign).select_related("member")
