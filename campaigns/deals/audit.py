from collections.abc import Iterator

from django.db.models import Sum

from campaigns.core.models import Approval, Campaign, Category, Line
from campaigns.deals.models import Deal
from campaigns.deals.offers import TAKE_OVER


def faults(campaign: Campaign) -> Iterator[str]:
    if Line.objects.filter(campaign=campaign, category=Category.DEAL).aggregate(left=Sum("amount"))["left"]:
        yield "What forces paid in deals is not what others received."
    waiting = Approval.objects.filter(campaign=campaign, kind=TAKE_OVER.kind, status=Approval.Status.WAITING)
    agreed = Deal.objects.filter(campaign=campaign, status=Deal.Status.AGREED)
    if {approval.payload["deal"] for approval in waiting} != {str(deal.pk) for deal in agreed}:
        yield "The deals that are agreed are not those in the GM's queue."
