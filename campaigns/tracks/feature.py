from itertools import chain

from django import forms

from campaigns.core.checklist import SetupStep
from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.core.founding import Furnishing
from campaigns.core.models import Campaign
from campaigns.tracks import api, audit, desk_views, export, library_views, pack_views, rule_views, todos, urls, views
from campaigns.tracks.authoring import add_shipped_tracks, shipped_pack
from campaigns.tracks.buying import BORROW, ENGAGEMENT, SECOND_REFIT
from campaigns.tracks.engagement import TrackEngagement
from campaigns.tracks.hard_times import DISBAND
from campaigns.tracks.joint import views as joint_views
from campaigns.tracks.joint.actions import JOIN
from campaigns.tracks.menu import menu
from campaigns.tracks.models import Track
from campaigns.tracks.search import search
from campaigns.tracks.table import TrackTableRules
from campaigns.tracks.versus import parts as versus


def shipped_tracks_field() -> forms.BooleanField:
    pack = shipped_pack()
    label = f"Start with the tracks of {pack['name']}"
    return forms.BooleanField(label=label, help_text=pack["description"], required=False, initial=True)


def has_tracks(campaign: Campaign) -> bool | None:
    return Track.objects.filter(campaign=campaign).exists() if "tracks" in campaign.playing else None


CHOOSE_TRACKS = SetupStep(
    "Choose tracks",
    "Add the campaign that Warchest ships, or generate or write your own.",
    "Tracks",
    "tracks",
    has_tracks,
    30,
)

FEATURE = Feature(
    name="tracks",
    commands=commands_in(desk_views, library_views, pack_views, rule_views, views, joint_views, versus.views),
    pages=urls.urlpatterns,
    api=api.urlpatterns,
    menu=menu,
    search=search,
    todos=lambda *asked: chain(todos.todos(*asked), versus.todos(*asked)),
    requests=[JOIN, BORROW, SECOND_REFIT, DISBAND, versus.CHALLENGE],
    transfer=[*export.TABLES, *versus.TABLES],
    audit=lambda campaign: chain(audit.faults(campaign), versus.faults(campaign)),
    engagements={ENGAGEMENT: TrackEngagement(), **versus.ENGAGEMENTS},
    provides=[
        Furnishing("shipped_tracks", shipped_tracks_field, add_shipped_tracks, ("chaos",)),
        CHOOSE_TRACKS,
        TrackTableRules(),
        *versus.PROVIDES,
    ],
)
