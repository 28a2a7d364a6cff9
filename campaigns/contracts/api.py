from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.contracts.bidding import place_bid
from campaigns.contracts.making import LONGEST_DEADLINE, MOST_COMPANIES, make_contract
from campaigns.contracts.models import Contract
from campaigns.contracts.selectors import SeenContract, contracts_seen
from campaigns.core.api_base import IDEMPOTENCY_KEY, Problem, Written, call_for, member_for, one_of, written
from campaigns.core.fields import LARGEST_AMOUNT
from campaigns.core.models import Force, Member
from rules.fortune.contracts import Size
from rules.refusal import Refusal

PROBLEMS = dict.fromkeys((400, 403, 404, 409), Problem)


class BidOut(serializers.Serializer):
    force = serializers.UUIDField()
    answered = serializers.BooleanField()
    has_bid = serializers.BooleanField()
    amount = serializers.IntegerField(allow_null=True, help_text="Null while it is sealed from you.")


class ContractOut(serializers.Serializer):
    id = serializers.UUIDField()
    name = serializers.CharField()
    stage = serializers.CharField()
    void = serializers.BooleanField()
    size = serializers.CharField()
    tons = serializers.IntegerField()
    mission = serializers.CharField()
    employer = serializers.CharField()
    target = serializers.CharField()
    max_bid = serializers.IntegerField()
    defender_pay = serializers.IntegerField()
    deadline = serializers.DateTimeField(allow_null=True)
    rebidding = serializers.BooleanField(help_text="Those who tied are bidding again.")
    attacker = serializers.UUIDField(allow_null=True)
    defender = serializers.UUIDField(allow_null=True)
    attacker_pay = serializers.IntegerField(allow_null=True)
    own_bid = serializers.IntegerField(allow_null=True)
    bids = BidOut(many=True)

    def to_representation(self, seen: SeenContract) -> dict[str, Any]:
        contract, sides = seen.contract, {each.party.side: each.party.force_id for each in seen.sides}
        bids = [
            {
                "force": each.party.force_id,
                "answered": each.party.answered,
                "has_bid": each.party.bidding,
                "amount": each.amount,
            }
            for each in seen.bidders
        ]
        derived: dict[str, Any] = {
            "name": str(contract),
            "bids": bids,
            "rebidding": contract.rebidding and contract.live and contract.stage == Contract.Stage.BIDDING,
            "own_bid": seen.mine.amount if seen.mine else None,
        }
        derived |= {side: sides.get(side) for side in ("attacker", "defender")}
        shown: dict[str, Any] = super().to_representation(
            {name: derived[name] if name in derived else getattr(contract, name) for name in self.get_fields()}
        )
        return shown


class ContractIn(serializers.Serializer):
    size = one_of(Size)
    forces = serializers.ListField(
        child=serializers.UUIDField(), max_length=MOST_COMPANIES, help_text="Empty posts it to the open board."
    )
    tons = serializers.IntegerField(
        default=None, allow_null=True, min_value=1, max_value=10_000, help_text="Rolled, if absent."
    )
    minutes = serializers.IntegerField(
        default=None, allow_null=True, min_value=1, max_value=LONGEST_DEADLINE, help_text="Until the deadline."
    )


class WrittenToContract(Written):
    contract = serializers.UUIDField()


class ContractMade(WrittenToContract):
    id = serializers.UUIDField()
    max_bid = serializers.IntegerField()


class BidIn(serializers.Serializer):
    force = serializers.UUIDField()
    amount = serializers.IntegerField(min_value=0, max_value=LARGEST_AMOUNT)


class PassIn(serializers.Serializer):
    force = serializers.UUIDField()


def _valid(serializer: type[serializers.Serializer], request: Request) -> dict[str, Any]:
    body = serializer(data=request.data)
    body.is_valid(raise_exception=True)
    return dict(body.validated_data)


def _forces(member: Member, ids: list[UUID]) -> list[Force]:
    found = Force._base_manager.filter(campaign=member.campaign_id).in_bulk(ids)
    if missing := [pk for pk in ids if pk not in found]:
        raise Refusal(f"This campaign has no force {missing[0]}.")
    return [found[pk] for pk in ids]


def _contract(request: Request, contract_id: UUID, contracts: Any) -> tuple[Member, Contract]:
    # The membership first: it lets a deadline take effect.
    member = member_for(request, contracts.filter(pk=contract_id).values_list("campaign", flat=True).first())
    return member, contracts.get(pk=contract_id)


class Contracts(GenericAPIView):
    serializer_class = ContractOut
    queryset: QuerySet[Contract] = Contract.objects.none()

    @extend_schema(responses={200: ContractOut(many=True), 404: Problem})
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """Contracts, newest first."""
        member = member_for(request, campaign_id)
        found = self.paginate_queryset(Contract.objects.filter(campaign=campaign_id)) or []
        return self.get_paginated_response(ContractOut(contracts_seen(member, found), many=True).data)

    @extend_schema(request=ContractIn, responses={200: ContractMade, **PROBLEMS}, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Roll a contract."""
        member, arguments = member_for(request, campaign_id), _valid(ContractIn, request)
        call = call_for(request, member, arguments)
        arguments["forces"] = _forces(member, arguments["forces"])
        return written(make_contract(call, **arguments))


class OneContract(APIView):
    @extend_schema(responses={200: ContractOut, 404: Problem})
    def get(self, request: Request, contract_id: UUID) -> Response:
        """A contract, and its bids."""
        member, contract = _contract(request, contract_id, Contract.objects)
        return Response(ContractOut(contracts_seen(member, [contract])[0]).data)


def _answer(request: Request, contract_id: UUID, serializer: type[serializers.Serializer]) -> Response:
    member, contract = _contract(request, contract_id, Contract._base_manager)
    arguments = _valid(serializer, request)
    (force,) = _forces(member, [arguments["force"]])
    return written(
        place_bid(call_for(request, member, arguments), contract=contract, force=force, amount=arguments.get("amount"))
    )


class Bids(APIView):
    @extend_schema(request=BidIn, responses={200: WrittenToContract, **PROBLEMS}, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, contract_id: UUID) -> Response:
        """Seal a bid, or change it."""
        return _answer(request, contract_id, BidIn)


class Passes(APIView):
    @extend_schema(request=PassIn, responses={200: WrittenToContract, **PROBLEMS}, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, contract_id: UUID) -> Response:
        """Make no bid; in a tie, keep the first one."""
        return _answer(request, contract_id, PassIn)


urlpatterns = [
    path("campaigns/<uuid:campaign_id>/contracts/", Contracts.as_view(), name="api_contracts"),
    path("contracts/<uuid:contract_id>/", OneContract.as_view(), name="api_one_contract"),
    path("contracts/<uuid:contract_id>/bids/", Bids.as_view(), name="api_bids"),
    path("contracts/<uuid:contract_id>/passes/", Passes.as_view(), name="api_passes"),
]
