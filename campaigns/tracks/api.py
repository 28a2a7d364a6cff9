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
from campaigns.tracks.models import Purchase, Track
from campaigns.tracks.position import positions
from campaigns.tracks.shared_rules import rules_seen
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


ObjectiveOut = shape(
    "Objective",
    name=CharField(),
    reward=IntegerField(help_text="A negative one is a penalty."),
    text=CharField(default=""),
    counted=BooleanField(default=False, help_text="It pays each time."),
    most=IntegerField(default=0, help_text="How many times it pays. 0 is no limit."),
    counts=CharField(default="", help_text="`kills` or `losses`, if the report counts it."),
    kind=CharField(default="", help_text="Of the units that it counts."),
    crippled=BooleanField(default=False, help_text="Crippled units count too."),
    group=CharField(default="", help_text="Of one group, only the best that was met pays."),
    side=CharField(default="", help_text="`attacker` or `defender`, if only that side has it."),
    exclusive=BooleanField(default=False, help_text="Of two forces that fight each other, only one can meet it."),
)
OptionOut = shape(
    "TrackOption",
    name=CharField(),
    bonus=IntegerField(),
    text=CharField(default=""),
    group=CharField(default="", help_text="Options of one group exclude each other."),
    **{name: IntegerField(default=0) for name in ("opposing_change", "quality_change", "share_change", "turn_limit")},
)
ArrivalOut = shape("TrackArrival", turn=IntegerField(), side=CharField(), text=CharField())
TrackOut = shape(
    "Track",
    id=UUIDField(),
    **{name: CharField() for name in ("name", "place", "realm", "briefing", "setup", "special_rules")},
    **{name: CharField() for name in ("opposing_faction", "opposing_quality", "opposing_rating", "allied_faction")},
    **{name: CharField() for name in ("allied_quality", "role", "terrain", "home_edge", "enemy_edge")},
    **{name: CharField() for name in ("salvage", "salvage_objective")},
    **{name: IntegerField() for name in ("cost", "share_percent", "opposing_percent", "allied_percent")},
    **{name: IntegerField(help_text="0 if it sets none.") for name in ("turn_limit", "mapsheets")},
    objectives=ObjectiveOut(many=True),
    options=OptionOut(many=True),
    extra_units=ListField(child=DictField()),
    arrivals=ArrivalOut(many=True),
    rolled=ListField(child=DictField(), help_text="A roll from `least` to `most` gives the `term` that `value`."),
    shared_rules=shape("SharedRule", name=CharField(), text=CharField())(many=True),
    opening=BooleanField(),
    hidden=BooleanField(help_text="Only GMs see it."),
    next=ids(),
    next_when=shape("TrackBranch", track=UUIDField(), when=CharField(), objective=CharField(default=""))(many=True),
)


def _track(sight: Sight, track: Track) -> dict[str, Any]:
    seen = [str(later.pk) for later in sight.onward(track).tracks]
    branches = [link for link in track.next_when if link["track"] in seen]
    return vars(track) | {"hidden": not sight.is_public(track), "next": seen, "next_when": branches}


@reads.paged("tracks/", "Tracks", TrackOut)
def tracks(member: Member) -> list[dict[str, Any]]:
    """The tracks that you may see."""
    sight = Sight.of(member, whole=True)
    return [_track(sight, track) for track in sight.visible]


RuleOut = shape(
    "SpecialRule",
    id=UUIDField(allow_null=True, help_text="A special case of the Chaos Campaign has none."),
    name=CharField(),
    text=CharField(),
    tracks=ids(),
)


@reads.paged("special-rules/", "Tracks", RuleOut)
def special_rules(member: Member) -> list[dict[str, Any]]:
    """The shared special rules that you may see."""
    return [
        vars(rule) | {"id": rule.row and rule.row.pk, "tracks": [track.pk for track in rule.tracks]}
        for rule in rules_seen(member)
    ]


ScenarioOut = shape(
    "TrackAsPlayed",
    **{name: CharField() for name in ("role", "opposing_quality", "allied_quality")},
    **{name: IntegerField() for name in ("share_percent", "opposing_percent", "allied_percent", "turn_limit")},
    objectives=ObjectiveOut(many=True, help_text="The force's own."),
    reinforcements=ArrivalOut(many=True),
    rolls=DictField(child=IntegerField(), help_text="By the term that was rolled."),
)
PurchaseOut = shape(
    "Purchase",
    id=UUIDField(),
    **{name: UUIDField(source=f"{name}_id") for name in ("force", "track", "battle")},
    funding=CharField(),
    chosen=ListField(child=IntegerField(), help_text="The places of the options taken."),
    open=BooleanField(),
    earned=IntegerField(allow_null=True),
    scenario=ScenarioOut(help_text="The track after its rolls and the options taken."),
)


@reads.paged("purchases/", "Tracks", PurchaseOut)
def purchases(member: Member) -> QuerySet[Purchase]:
    """The tracks that forces have taken, newest first."""
    return Purchase.objects.filter(campaign=member.campaign).order_by("-created_at")
