from collections.abc import Iterator

from django import forms
from django.urls import reverse

from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.core.founding import Furnishing
from campaigns.core.menu import Link
from campaigns.core.models import Member
from campaigns.tracks import api, audit, desk_views, export, library_views, pack_views, todos, urls, views
from campaigns.tracks.authoring import add_shipped_tracks, shipped_pack
from campaigns.tracks.buying import BORROW, ENGAGEMENT, SECOND_REFIT
from campaigns.tracks.engagement import TrackEngagement
from campaigns.tracks.hard_times import DISBAND
from campaigns.tracks.joint import views as joint_views
from campaigns.tracks.joint.actions import JOIN


def shipped_tracks_field() -> forms.BooleanField:
    pack = shipped_pack()
    label = f"Start with the tracks of {pack['name']}"
    return forms.BooleanField(label=label, help_text=pack["description"], required=False, initial=True)


def menu(member: Member) -> Iterator[Link]:
    if "tracks" not in member.campaign.playing:
        return
    if member.own_force_id:
        path = reverse("force_tracks", args=[member.campaign_id, member.own_force_id])
        yield Link("Tracks", "battle", path, ("tracks",), 20, in_bar=True, own_force=True)
        yield Link("All tracks", "tracks", member.campaign.url("tracks"), ("all_tracks",), 90)
    else:
        yield Link("Tracks", "tracks", member.campaign.url("tracks"), ("all_tracks",), 20, in_bar=True)


FEATURE = Feature(
    name="tracks",
    commands=commands_in(desk_views, library_views, pack_views, views, joint_views),
    pages=urls.urlpatterns,
    api=api.urlpatterns,
    menu=menu,
    todos=todos.todos,
    requests=[JOIN, BORROW, SECOND_REFIT, DISBAND],
    transfer=export.TABLES,
    audit=audit.faults,
    engagements={ENGAGEMENT: TrackEngagement()},
    provides=[Furnishing("shipped_tracks", shipped_tracks_field, add_shipped_tracks, ("chaos",))],
)
