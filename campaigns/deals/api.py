"""The list of offers, and a payment by the payer's id alone."""

from uuid import UUID

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.core.api.reading import Reads
from campaigns.core.api.shapes import shape
from campaigns.core.api_base import IDEMPOTENCY_KEY, Problem, Written, call_for, force_and_member, written
from campaigns.core.fields import LARGEST_AMOUNT
from campaigns.core.models import Force, Member
from campaigns.deals.models import Deal
from campaigns.deals.payments import LONGEST_PURPOSE, pay_force
from campaigns.deals.selectors import open_offers
from rules.refusal import Refusal

reads = Reads()

DealOut = shape(
    "Deal",
    id=serializers.UUIDField(),
    force=serializers.UUIDField(source="force_id"),
    buyer=serializers.UUIDField(source="buyer_id"),
    unit=serializers.UUIDField(source="unit_id"),
    price=serializers.IntegerField(),
    status=serializers.CharField(help_text="`offered`, or `agreed` while it waits for a GM."),
)


@reads.paged("deals/", "Deals", DealOut)
def deals(member: Member) -> list[Deal]:
    """The open offers of units."""
    return open_offers(member.campaign)


class PaymentIn(serializers.Serializer):
    to = serializers.UUIDField(help_text="The force that is paid.")
    amount = serializers.IntegerField(min_value=1, max_value=LARGEST_AMOUNT, help_text="WP, or C-bills in a league.")
    reason = serializers.CharField(max_length=LONGEST_PURPOSE)


class PaymentAsked(Written):
    request = serializers.UUIDField(allow_null=True, help_text="For a GM to approve. Null if the only GM asked.")


class Payments(APIView):
    """Ask a GM's approval to pay another force."""

    @extend_schema(
        tags=["Deals"],
        request=PaymentIn,
        responses={200: PaymentAsked, 400: Problem, 403: Problem, 404: Problem, 409: Problem},
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request, force_id: UUID) -> Response:
        force, member = force_and_member(request, force_id)
        body = PaymentIn(data=request.data)
        body.is_valid(raise_exception=True)
        sent = body.validated_data
        if not (to := Force._base_manager.filter(campaign=member.campaign, pk=sent["to"]).first()):
            raise Refusal("`to` is no force of this campaign.", field="to")
        call = call_for(request, member, sent)
        return written(pay_force(call, force=force, to=to, amount=sent["amount"], reason=sent["reason"]))


urlpatterns = [*reads, path("forces/<uuid:force_id>/payments/", Payments.as_view(), name="api_force_payments")]
