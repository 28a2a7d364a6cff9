from collections.abc import Iterator

from django.urls import path

from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.core.menu import Area, Tab
from campaigns.core.models import Member
from campaigns.miniatures import export, reads, selectors, views


def menu(member: Member) -> Iterator[Tab]:
    yield Tab(Area.BATTLES, "Miniatures", ("miniatures",), ("battles",), 40)


FEATURE = Feature(
    name="miniatures",
    commands=commands_in(views),
    pages=[path("miniatures/", views.collections, name="miniatures")],
    api=reads.urlpatterns,
    menu=menu,
    search=selectors.find_miniatures,
    transfer=export.TABLES,
)
