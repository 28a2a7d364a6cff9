from collections.abc import Iterator

from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.core.menu import Link
from campaigns.core.models import Member
from campaigns.tracker import audit, export, urls, views


def menu(member: Member) -> Iterator[Link]:
    if "table" in member.campaign.playing:
        yield Link("Table", "dice", member.campaign.url("table"), ("table",), 60)


FEATURE = Feature(
    name="tracker",
    commands=commands_in(views),
    pages=urls.urlpatterns,
    menu=menu,
    transfer=export.TABLES,
    audit=audit.faults,
)
