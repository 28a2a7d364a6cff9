from django.db.models import Max, Q, QuerySet

from campaigns.core.models import Campaign, Category, Entry, Force, Line, Touch
from campaigns.deals.models import Deal
from campaigns.deals.terms import may_deal


def deals_in(campaign: Campaign) -> QuerySet[Deal]:
    return Deal.objects.filter(campaign=campaign).select_related("force", "buyer", "unit")


def open_offers(campaign: Campaign) -> list[Deal]:
    return [deal for deal in deals_in(campaign).filter(status__in=Deal.LIVE) if deal.holds_for(deal.unit)]


def partners_of(force: Force) -> list[Force]:
    others = Force.objects.filter(campaign=force.campaign_id).exclude(pk=force.pk)
    return [other for other in others if may_deal(other)]


def deals_made(campaign: Campaign) -> QuerySet[Entry]:
    """The entries in which money or a unit changed hands, newest first."""
    paid = Line.objects.filter(campaign=campaign, category=Category.DEAL).values("entry")
    gifts = Deal.objects.filter(campaign=campaign, status=Deal.Status.DONE, price=0).values("pk")
    touches = Touch.objects.filter(subject__in=gifts, changed=True, entry__undone_by=None, entry__final=False)
    given = touches.values("subject").annotate(last=Max("entry__number")).values("last")
    standing = Entry.objects.filter(campaign=campaign, undone_by=None, final=False)
    return standing.filter(Q(pk__in=paid) | Q(number__in=given)).only("campaign", "number", "summary", "created_at")
