"""Campaigns, forces, the journal and undo, for bots and scripts."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.core.api_base import IDEMPOTENCY_KEY, Problem, Written, call_for, member_for, written
from campaigns.core.models import Campaign, Entry, Force, Line, Member, Roll
from campaigns.core.undo import undo


class CampaignOut(serializers.ModelSerializer):
    rule_sets = serializers.ListField(child=serializers.CharField(), help_text="The optional ones that are on.")
    path = serializers.CharField()

    class Meta:
        model = Campaign
        fields = ["id", "name", "year", "rule_sets", "path"]


class ForceOut(serializers.ModelSerializer):
    class Meta:
        model = Force
        fields = ["id", "name", "faction", "formation", "color", "emblem", "stage", "wp", "sp", "cbills", "debt"]


class LineOut(serializers.ModelSerializer):
    amount = serializers.SerializerMethodField()

    class Meta:
        model = Line
        fields = ["force", "currency", "amount", "category", "label"]

    def get_amount(self, line: Line) -> float:
        return int(line.moved) if line.moved.denominator == 1 else float(line.moved)


class RollOut(serializers.ModelSerializer):
    faces = serializers.ListField(child=serializers.IntegerField())
    void = serializers.SerializerMethodField(help_text="Its entry has been undone.")

    class Meta:
        model = Roll
        fields = ["label", "sides", "faces", "typed", "void"]

    def get_void(self, roll: Roll) -> bool:
        return roll.entry.undone_by_id is not None


class EntryOut(serializers.ModelSerializer):
    notes = serializers.ListField(child=serializers.CharField())
    lines = LineOut(many=True)
    rolls = RollOut(many=True)

    class Meta:
        model = Entry
        fields = [
            "id",
            "number",
            "created_at",
            "actor",
            "kind",
            "summary",
            "reason",
            "notes",
            "undone_by",
            "lines",
            "rolls",
        ]


class Campaigns(ListAPIView):
    """The campaigns that you are in."""

    serializer_class = CampaignOut
    queryset = Campaign.objects.none()

    def get_queryset(self) -> QuerySet[Campaign]:
        mine = Member.objects.filter(user=self.request.user.pk, present=True).values("campaign")
        return Campaign.objects.filter(pk__in=mine).order_by("created_at")


@extend_schema_view(get=extend_schema(responses={200: ForceOut, 404: Problem}))
class Forces(ListAPIView):
    """A campaign's forces, with their purses."""

    serializer_class = ForceOut
    queryset = Force.objects.none()

    def get_queryset(self) -> QuerySet[Force]:
        return Force.objects.filter(campaign=member_for(self.request, self.kwargs["campaign_id"]).campaign)


@extend_schema_view(get=extend_schema(responses={200: EntryOut, 404: Problem}))
class Journal(ListAPIView):
    """The journal, newest first."""

    serializer_class = EntryOut
    queryset = Entry.objects.none()

    def get_queryset(self) -> QuerySet[Entry]:
        campaign = member_for(self.request, self.kwargs["campaign_id"]).campaign
        return Entry.objects.filter(campaign=campaign).defer("changes", "workings").prefetch_related("lines", "rolls")


class UndoIn(serializers.Serializer):
    together_with = serializers.ListField(
        child=serializers.UUIDField(),
        default=list,
        max_length=10_000,
        help_text="The later entries that depend on this one. A 409 lists them as `dependents`.",
    )
    reason = serializers.CharField(default="", allow_blank=True, max_length=300)


class UndoConflict(Problem):
    dependents = serializers.ListField(
        child=serializers.UUIDField(), required=False, help_text="To send as `together_with`, newest first."
    )


class Undo(APIView):
    """Reverse an entry, by a new one."""

    @extend_schema(
        request=UndoIn,
        responses={200: Written, 400: Problem, 403: Problem, 404: Problem, 409: UndoConflict},
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request, entry_id: UUID) -> Response:
        member = member_for(request, Entry.objects.filter(pk=entry_id).values_list("campaign", flat=True).first())
        body = UndoIn(data=request.data)
        body.is_valid(raise_exception=True)
        arguments: dict[str, Any] = body.validated_data
        return written(undo(call_for(request, member, arguments), entry_id=entry_id, **arguments))


urlpatterns = [
    path("campaigns/", Campaigns.as_view(), name="api_campaigns"),
    path("campaigns/<uuid:campaign_id>/forces/", Forces.as_view(), name="api_forces"),
    path("campaigns/<uuid:campaign_id>/journal/", Journal.as_view(), name="api_journal"),
    path("entries/<uuid:entry_id>/undo/", Undo.as_view(), name="api_entry_undo"),
]
