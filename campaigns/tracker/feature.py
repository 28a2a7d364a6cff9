from collections.abc import Iterator
from typing import cast

from django.utils.functional import SimpleLazyObject

from campaigns.core.commands import commands_in
from campaigns.core.features import Feature, Routes
from campaigns.core.menu import Link
from campaigns.core.models import Member
from campaigns.tracker import api, audit, export, todos, urls, views


def menu(member: Member) -> Iterator[Link]:
    if "table" in member.campaign.playing:
        yield Link("Table", "dice", member.campaign.url("table"), ("table",), 60)


FEATURE = Feature(
    name="tracker",
    commands=commands_in(views),
    pages=urls.urlpatterns,
    # Its schema lists the verbs of later features, which are not loaded yet.
    api=cast(Routes, SimpleLazyObject(api.calls)),
    menu=menu,
    todos=todos.todos,
    transfer=export.TABLES,
    audit=audit.faults,
)
