"""The rolls that are asked for must be those in the GM's queue."""

from collections.abc import Iterator

from campaigns.core.models import Approval, Campaign
from campaigns.market.models import Search
from campaigns.market.searches import ROLL


def faults(campaign: Campaign) -> Iterator[str]:
    waiting = Approval.objects.filter(campaign=campaign, kind=ROLL.kind, status=Approval.Status.WAITING)
    asked = Search.objects.filter(campaign=campaign, status=Search.Status.ASKED)
    if {approval.payload["search"] for approval in waiting} != {str(search.pk) for search in asked}:
        yield "The availability rolls that wait are not those in the GM's queue."
