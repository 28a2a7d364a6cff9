"""The page of deals, and its forms."""

from functools import partial
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse

from campaigns.core.access import commands
from campaigns.core.commands import Visit, command
from campaigns.core.models import Approval, Force
from campaigns.core.pages import CampaignRequest, campaign_view, commanded_force, find, page, paged, require_command
from campaigns.core.seals import forces_played
from campaigns.core.tasks import Task
from campaigns.deals import offers, payments
from campaigns.deals.forms import OfferForm, PaymentForm
from campaigns.deals.selectors import deals_in, deals_made, open_offers
from campaigns.deals.terms import may_deal

TAG = "Deals"


def _task(visit: Visit) -> partial[Task]:
    return partial(Task, back=visit.campaign.url("deals"), back_label="Deals", section="deals")


@campaign_view
def deals(request: CampaignRequest) -> HttpResponse:
    campaign, played = request.campaign, forces_played(request.member)
    dealers = [force for force in Force.objects.filter(campaign=campaign) if may_deal(force)]
    asked = Approval.objects.filter(campaign=campaign, kind=payments.PAY.kind, status=Approval.Status.WAITING)
    return page(
        request,
        "deals/deals.html",
        section="deals",
        played=played,
        own=[force for force in dealers if force.pk in played] if len(dealers) > 1 else [],
        others=[force for force in dealers if force.pk not in played] if request.member.is_gm else [],
        offers=open_offers(campaign),
        payments=asked.select_related("force"),
        rows=paged(request, deals_made(campaign), 20),
    )


@command("forces/<uuid:force_id>/pay/", "deal_pay", "Pay another force", TAG, PaymentForm)
def pay(visit: Visit, force_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    form = partial(PaymentForm, force=force, currency=visit.campaign.owed_in)
    return _task(visit)(
        payments.pay_force, form, {"force": force}, force=force, title="Pay another force", submit="Pay"
    )


@command("forces/<uuid:force_id>/offer-unit/", "deal_offer", "Offer a unit to another force", TAG, OfferForm)
def offer(visit: Visit, force_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    return _task(visit)(
        offers.offer_unit,
        partial(OfferForm, force=force, currency=visit.campaign.owed_in, unit=visit.query.get("unit", "")),
        force=force,
        title="Offer a unit to another force",
        intro="It goes as it stands, with its damage. Its crew stays with you, unless they are its troopers.",
        submit="Make the offer",
    )


@command("deals/<uuid:deal_id>/accept/", "deal_accept", "Accept the offer of a unit", TAG)
def accept(visit: Visit, deal_id: UUID) -> Task:
    deal = find(visit, deals_in(visit.campaign), deal_id)
    return _task(visit)(
        offers.accept_offer,
        fixed={"deal": deal},
        template="deals/accept.html",
        deal=deal,
        force=require_command(visit, deal.buyer),
        title=f"Take over the {deal.unit}?",
        submit="Accept",
    )


@command("deals/<uuid:deal_id>/call-off/", "deal_call_off", "Decline or withdraw the offer of a unit", TAG)
def call_off(visit: Visit, deal_id: UUID) -> Task:
    deal = find(visit, deals_in(visit.campaign), deal_id)
    if not any(commands(visit.member, force) for force in (deal.force, deal.buyer)):
        raise PermissionDenied("Only the two forces' players and a GM can call that off.")
    return _task(visit)(
        offers.call_off,
        fixed={"deal": deal},
        title="Call this offer off?",
        intro=f"{deal.force} offers its {deal.unit} to {deal.buyer}.",
        submit="Call it off",
        danger=True,
        quiet=True,
    )
