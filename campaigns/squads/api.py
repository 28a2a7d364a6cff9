"""Squads and firefights, and the moves that a page sends with one tap."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BooleanField, CharField, DictField, IntegerField, UUIDField
from rest_framework.views import APIView

from campaigns.core.access import row_in
from campaigns.core.api.reading import IN_A_CAMPAIGN, Reads
from campaigns.core.api.shapes import shape
from campaigns.core.api.translation import body_of, require_known, text_of
from campaigns.core.api_base import IDEMPOTENCY_KEY, Problem, call_for, member_for
from campaigns.core.models import Member
from campaigns.squads.fight_views import FIGHT_TAPS, SOLDIER_TAPS, Taps
from campaigns.squads.models import Deed, Firefight, Soldier, Squad
from campaigns.squads.scene import scene_of
from campaigns.squads.tasks import FIGHT, FIGHTER, TAG, DeedOut

urlpatterns = reads = Reads()
LONGEST_VALUE = 100
Handler = TypeVar("Handler", bound=Callable[..., Response])
FIELDS = {
    "current": "The number of the round that ends, so that two who end it count once.",
    "area": "The id of the line that left it on the map.",
    "stance": "`standing`, `crouching` or `prone`.",
    "item": "A key of `state.carried`.",
    "other": "The other soldier's id.",
    "faces": "Real ten-sided dice, a digit for each. Otherwise the server rolls.",
}

SquadOut = shape(
    "Squad",
    id=UUIDField(),
    name=CharField(),
    **{name: UUIDField(source=f"{name}_id", allow_null=True) for name in ("force", "unit", "owner")},
    soldiers=shape("Soldier", id=UUIDField(), name=CharField(), kit=DictField(source="loadout"))(many=True),
)
FirefightOut = shape("Firefight", id=UUIDField(), name=CharField(), practice=BooleanField())
FighterOut = shape(
    "Fighter",
    id=UUIDField(),
    name=CharField(),
    down=BooleanField(),
    kit=DictField(source="kit.to_json"),
    state=DictField(source="state.to_json"),
)
FieldedOut = shape(
    "FieldedSquad",
    squad=UUIDField(source="fielded.squad_id"),
    name=CharField(source="fielded.name"),
    soldiers=FighterOut(source="fighters", many=True),
)
SceneOut = shape(
    "OneFirefight",
    id=UUIDField(source="firefight.id"),
    name=CharField(source="firefight.name"),
    round=IntegerField(),
    over=BooleanField(),
    sides=FieldedOut(many=True),
    areas=shape("Area", id=UUIDField(), area=CharField())(many=True, help_text="What lies on the map."),
)


@reads.paged("squads/", TAG, SquadOut)
def squads(member: Member) -> list[dict[str, Any]]:
    """Squads, with their soldiers."""
    soldiers = defaultdict(list)
    for soldier in Soldier.objects.filter(campaign=member.campaign):
        soldiers[soldier.squad_id].append(soldier)
    return [vars(each) | {"soldiers": soldiers[each.pk]} for each in Squad.objects.filter(campaign=member.campaign)]


@reads.paged("firefights/", TAG, FirefightOut)
def firefights(member: Member) -> QuerySet[Firefight]:
    """Firefights, newest first."""
    return Firefight.objects.filter(campaign=member.campaign)


@reads.paged(f"{FIGHT}lines/", TAG, shape("LoggedDeed", DeedOut, void=BooleanField()))
def firefight_lines(member: Member, firefight_id: UUID) -> list[Deed]:
    """A firefight's log, newest first."""
    return scene_of(row_in(member, Firefight, firefight_id)).deeds[::-1]


def _tapping(name: str, summary: str, taps: Taps) -> Callable[[Handler], Handler]:
    fields = {field: {"type": "string", "description": FIELDS[field]} for _, names in taps.values() for field in names}
    verbs = "; ".join(f"`{do}`" + f" with {' and '.join(names)}" * bool(names) for do, (_, names) in taps.items())
    do = {"type": "string", "enum": list(taps), "description": f"{verbs}."}
    return extend_schema(
        operation_id=name,
        summary=summary,
        tags=[TAG],
        request={"application/json": {"type": "object", "properties": {"do": do, **fields}, "required": ["do"]}},
        responses={200: DeedOut, 403: Problem, 409: Problem},
        parameters=[IDEMPOTENCY_KEY],
    )


def _tap(request: Request, taps: Taps, campaign_id: UUID, firefight_id: UUID, **fixed: str) -> Response:
    member = member_for(request, campaign_id)
    firefight, body = row_in(member, Firefight, firefight_id), body_of(request)
    if (verb := text_of("do", body.get("do"))) not in taps:
        raise ValidationError({"do": [f"Send one of {', '.join(taps)}."]})
    move, names = taps[verb]
    require_known(body, ("do", *names), f"`{verb}` takes {', '.join(names) or 'none'}.")
    given: dict[str, Any] = {name: text_of(name, body.get(name))[:LONGEST_VALUE] for name in names}
    if "faces" in given:
        if given["faces"].strip("0123456789 "):
            raise ValidationError({"faces": ["Send one digit, 0 to 9, for each die."]})
        given["faces"] = [int(digit) for digit in given["faces"].replace(" ", "")] or None
    return Response(DeedOut(move(call_for(request, member, body), firefight, **given, **fixed)).data)


class OneFirefight(APIView):
    @extend_schema(operation_id="firefight", summary="A firefight as it stands", tags=[TAG], responses=SceneOut)
    def get(self, request: Request, campaign_id: UUID, firefight_id: UUID) -> Response:
        return Response(SceneOut(scene_of(row_in(member_for(request, campaign_id), Firefight, firefight_id))).data)

    @_tapping("firefight_tap", "End a round or a firefight, or clear an area", FIGHT_TAPS)
    def post(self, request: Request, campaign_id: UUID, firefight_id: UUID) -> Response:
        return _tap(request, FIGHT_TAPS, campaign_id, firefight_id)


class OneSoldier(APIView):
    @_tapping("firefight_soldier", "Act with a soldier", SOLDIER_TAPS)
    def post(self, request: Request, campaign_id: UUID, firefight_id: UUID, soldier_id: UUID) -> Response:
        return _tap(request, SOLDIER_TAPS, campaign_id, firefight_id, soldier=str(soldier_id))


urlpatterns += [
    path(IN_A_CAMPAIGN + FIGHT, OneFirefight.as_view(), name="api_firefight"),
    path(IN_A_CAMPAIGN + FIGHTER, OneSoldier.as_view(), name="api_firefight_soldier"),
]
