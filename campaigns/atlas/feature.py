from collections.abc import Iterator

from django.urls import path

from campaigns.atlas import reads, views
from campaigns.atlas.models import WHOLE, Placing, World
from campaigns.core.commands import commands_in
from campaigns.core.export import Exported
from campaigns.core.export.shapes import Name, between, one_of
from campaigns.core.features import Feature
from campaigns.core.menu import Area, Tab
from campaigns.core.models import Member
from rules.factions import FACTIONS

_PLACE = between(0, WHOLE)


def menu(member: Member) -> Iterator[Tab]:
    yield Tab(Area.STORY, "Map", ("map",), ("map",), 15)


FEATURE = Feature(
    name="atlas",
    commands=commands_in(views),
    pages=[path("map/", views.atlas, name="map")],
    api=reads.urlpatterns,
    menu=menu,
    search=reads.search,
    transfer=[
        Exported(World, {"name": Name, "across": _PLACE, "down": _PLACE, "faction": one_of(FACTIONS, blank=True)}),
        Exported(Placing),
    ],
)
