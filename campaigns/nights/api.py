"""The API's reads of game nights, and the fixed call that plans one."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.parsers import JSONParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BooleanField, CharField, DateTimeField, IntegerField, UUIDField

from campaigns.core.access import row_in
from campaigns.core.api.calling import CommandCall
from campaigns.core.api.commands import REFUSALS, body_schema
from campaigns.core.api.reading import IN_A_CAMPAIGN, Reads
from campaigns.core.api.shapes import ids, shape
from campaigns.core.api_base import IDEMPOTENCY_KEY, Problem, Written, member_for
from campaigns.core.models import Member
from campaigns.nights.commands import TAG, plan
from campaigns.nights.models import Night
from campaigns.nights.plan import plan_of
from campaigns.nights.readiness import Readiness, readiness_of
from campaigns.nights.selectors import Turnout, turnouts

reads = Reads()

NightOut = shape(
    "GameNight",
    id=UUIDField(),
    title=CharField(),
    kind=CharField(help_text="`open` or `league`."),
    starts_at=DateTimeField(),
    ends_at=DateTimeField(),
    zone=CharField(),
    place=CharField(),
    notes=CharField(),
    series=UUIDField(allow_null=True, help_text="The same for the nights that were planned together."),
    canceled=BooleanField(),
    yes=ids(help_text="The members who gave this answer."),
    maybe=ids(),
    no=ids(),
)
LackOut = shape(
    "TableLack",
    need=CharField(help_text="`track`, `deployment`, `enemy`, `miniatures` or `sheets`."),
    words=CharField(),
    page=CharField(source="path"),
)
TableOut = shape(
    "GameNightTable",
    id=UUIDField(),
    number=IntegerField(),
    forces=ids(),
    opponents=ids(),
    battles=ids(),
    contract=UUIDField(allow_null=True),
    played=BooleanField(),
    lacks=LackOut(many=True),
)
WholeNightOut = shape("WholeGameNight", NightOut, tables=TableOut(many=True), byes=ids())
Planned = shape("GameNightPlanned", Written, id=UUIDField(help_text="The first night."), nights=ids())


def _night(turnout: Turnout) -> dict[str, Any]:
    answers = {answer: [member.pk for member in turnout.saying(answer)] for answer in ("yes", "maybe", "no")}
    return vars(turnout.night) | answers | {"ends_at": turnout.night.ends_at}


def _table(readiness: Readiness) -> dict[str, Any]:
    table = readiness.table
    found = {name: [row.pk for row in getattr(table, name)] for name in ("forces", "opponents", "battles")}
    contract = table.contract and table.contract.pk
    return vars(table.row) | found | {"contract": contract, "played": table.played, "lacks": readiness.lacks}


@reads.one("game-nights/<uuid:night_id>/", TAG, WholeNightOut)
def night(member: Member, night_id: UUID) -> dict[str, Any]:
    """A game night, with its tables and what each lacks."""
    found = plan_of(member.campaign, row_in(member, Night, night_id))
    tables = list(map(_table, readiness_of(found, member)))
    return _night(found.turnout) | {"tables": tables, "byes": [each.pk for each in found.byes]}


class Nights(GenericAPIView):
    queryset: QuerySet[Night] = Night.objects.none()
    parser_classes = (JSONParser,)

    @extend_schema(
        operation_id="nights",
        summary="Game nights, by date",
        tags=[TAG],
        responses={200: NightOut(many=True), 404: Problem},
    )
    def get(self, request: Request, campaign_id: UUID) -> Response:
        rows = self.paginate_queryset(Night.objects.filter(campaign=member_for(request, campaign_id).campaign))
        return self.get_paginated_response(NightOut(list(map(_night, turnouts(rows or ()))), many=True).data)

    @extend_schema(
        operation_id="nights_plan",
        summary=plan.summary,
        description="`starts_at` is ISO 8601. With no offset, it is in the club's time zone.",
        tags=[TAG],
        request={"application/json": body_schema(plan.forms) | {"description": ""}},
        responses={200: Planned, **REFUSALS},
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request, campaign_id: UUID) -> Response:
        return CommandCall(plan, request, campaign_id, {}).send()


urlpatterns = [path(f"{IN_A_CAMPAIGN}game-nights/", Nights.as_view(), name="api_nights"), *reads]
