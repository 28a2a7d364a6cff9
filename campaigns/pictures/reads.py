"""The API's list of pictures."""

from django.db.models import QuerySet
from rest_framework.serializers import CharField, IntegerField, UUIDField

from campaigns.core.api.reading import Reads
from campaigns.core.api.shapes import shape
from campaigns.core.models import Member
from campaigns.pictures.models import Picture

urlpatterns = reads = Reads()

PictureOut = shape(
    "Picture",
    id=UUIDField(),
    kind=CharField(help_text=f"One of {', '.join(Picture.Kind.values)}."),
    about=UUIDField(help_text="The crew, unit, force, battle or campaign."),
    caption=CharField(),
    width=IntegerField(),
    height=IntegerField(),
)


@reads.paged("pictures/", "Pictures", PictureOut)
def pictures(member: Member) -> QuerySet[Picture]:
    """The campaign's pictures.
    Each one's bytes are at `pictures/<id>/file/`."""
    return Picture.objects.filter(campaign=member.campaign)
