"""The API's reads of tracks, and of a force, which names its next ones."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from rest_framework.serializers import BooleanField, CharField, DictField, IntegerField, ListField, UUIDField

from campaigns.core.access import row_in
from campaigns.core.api.reading import Reads
from campaigns.core.api.shapes import Figure, Working, ids, shape
from campaigns.core.models import Force, Member
from campaigns.roster.selectors import roster_of
from campaigns.roster.shapes import CrewOut, GearOut, UnitOut
from campaigns.tracks.models import Purchase
from campaigns.tracks.position import positions
from campaigns.tracks.sight import Sight

urlpatterns = reads = Reads()


ForceOut = shape(
    "OneForce",
    id=UUIDField(),
    **{name: CharField() for name in ("name", "faction", "formation", "stage", "in_battle", "notes")},
    **{name: IntegerField() for name in ("wp", "sp", "cbills", "points", "debt", "tracks_passed")},
    players=shape("Seat", member=UUIDField(source="member_id"), cp=Figure(source="cp_left"))(many=True),
    units=UnitOut(many=True),
    crews=CrewOut(many=True),
    gear=GearOut(many=True),
    figures=Working(many=True),
    repair_bill=IntegerField(),
    next_tracks=ids(),
    battle=UUIDField(allow_null=True, help_text="That of the track that it has bought and not yet settled."),
)


@reads.one("forces/<uuid:force_id>/", "Forces", ForceOut)
def force(member: Member, force_id: UUID) -> dict[str, Any]:
    """A force, with its serving units and crews."""
    found = row_in(member, Force, force_id)
    roster = roster_of(member.campaign.rules, found)
    (position,) = positions(member.campaign, [roster])
    return vars(found) | {
        "players": found.seats.all(),
        "units": roster.everything,
        "crews": roster.people,
        "gear": found.gear.all(),
        "figures": roster.figures,
        "repair_bill": roster.repair_bill,
        "next_tracks": [track.pk for track in position.next_tracks],
        "battle": position.current and position.current.battle_id,
    }


TrackOut = shape(
    "Track",
    id=UUIDField(),
    **{name: CharField() for name in ("name", "place", "realm", "briefing", "setup", "special_rules")},
    **{name: CharField() for name in ("opposing_faction", "opposing_quality", "opposing_rating", "allied_faction")},
    **{name: IntegerField() for name in ("cost", "share_percent", "opposing_percent", "allied_percent")},
    objectives=shape("Objective", name=CharField(), reward=IntegerField(), text=CharField(default=""))(many=True),
    options=shape("TrackOption", name=CharField(), bonus=IntegerField(), text=CharField(default=""))(many=True),
    extra_units=ListField(child=DictField()),
    opening=BooleanField(),
    hidden=BooleanField(help_text="Only GMs see it."),
    next=ids(),
)


@reads.paged("tracks/", "Tracks", TrackOut)
def tracks(member: Member) -> list[dict[str, Any]]:
    """The tracks that you may see."""
    sight = Sight.of(member, whole=True)
    return [
        vars(track) | {"hidden": not sight.is_public(track), "next": [later.pk for later in sight.onward(track).tracks]}
        for track in sight.visible
    ]


PurchaseOut = shape(
    "Purchase",
    id=UUIDField(),
    **{name: UUIDField(source=f"{name}_id") for name in ("force", "track", "battle")},
    funding=CharField(),
    chosen=ListField(child=IntegerField(), help_text="The places of the options taken."),
    open=BooleanField(),
    earned=IntegerField(allow_null=True),
)


@reads.paged("purchases/", "Tracks", PurchaseOut)
def purchases(member: Member) -> QuerySet[Purchase]:
    """The tracks that forces have taken, newest first."""
    return Purchase.objects.filter(campaign=member.campaign).defer("terms").order_by("-created_at")
