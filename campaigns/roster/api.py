from typing import Any
from uuid import UUID

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.core.api_base import IDEMPOTENCY_KEY, Problem, Written, call_for, force_and_member, one_of, written
from campaigns.core.fields import LARGEST_AMOUNT
from campaigns.roster.purse import convert
from rules.chaos.money import Money


class ConvertIn(serializers.Serializer):
    amount = serializers.IntegerField(min_value=1, max_value=LARGEST_AMOUNT)

    def get_fields(self) -> dict[str, serializers.Field]:
        # Not class attributes: a serializer is itself a field, and has a `source` of its own.
        return super().get_fields() | {name: one_of(Money) for name in ("source", "target")}


class Converted(Written):
    taken = serializers.IntegerField()
    received = serializers.IntegerField()
    wp = serializers.IntegerField()
    sp = serializers.IntegerField()
    cbills = serializers.IntegerField()
    debt = serializers.IntegerField()


class Convert(APIView):
    """Convert WP to SP, SP to WP or C-bills, or C-bills to SP."""

    @extend_schema(
        request=ConvertIn,
        responses={200: Converted, 400: Problem, 403: Problem, 404: Problem, 409: Problem},
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request, force_id: UUID) -> Response:
        force, member = force_and_member(request, force_id)
        body = ConvertIn(data=request.data)
        body.is_valid(raise_exception=True)
        arguments: dict[str, Any] = body.validated_data
        return written(convert(call_for(request, member, arguments), force=force, **arguments))


urlpatterns = [path("forces/<uuid:force_id>/convert/", Convert.as_view(), name="api_force_convert")]
