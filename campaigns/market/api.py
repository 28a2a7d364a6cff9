"""The API's read of the market."""

from typing import Any
from uuid import UUID

from rest_framework.serializers import CharField, IntegerField, UUIDField

from campaigns.catalogue.figures import purchase_price
from campaigns.core.access import row_in
from campaigns.core.api.reading import Reads
from campaigns.core.api.shapes import Working, shape
from campaigns.core.models import Force, Member
from campaigns.market.models import Search

urlpatterns = reads = Reads()


OfferOut = shape(
    "Offer",
    id=UUIDField(),
    sought=CharField(),
    label=CharField(),
    name=CharField(help_text="Of what was found."),
    status=CharField(help_text="`asked`, `approved` (roll your dice), `found` (roll on your book) or `offered`."),
    target=Working(),
    rolled=IntegerField(allow_null=True),
    price=Working(allow_null=True, help_text="Of a unit that was found."),
)


@reads.paged("forces/<uuid:force_id>/market/", "Market", OfferOut)
def market(member: Member, force_id: UUID) -> list[dict[str, Any]]:
    """A force's open searches and offers."""
    rules, live = member.campaign.rules, Search.objects.filter(status__in=Search.LIVE)
    return [
        vars(each) | {"target": each.target, "price": purchase_price(rules, each) if each.name and each.kind else None}
        for each in live.filter(force=row_in(member, Force, force_id))
    ]
