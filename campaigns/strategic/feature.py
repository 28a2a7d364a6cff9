from collections.abc import Iterator

from campaigns.core.audit import Deployments
from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.core.menu import Link
from campaigns.core.models import Member
from campaigns.strategic import audit, export, play_views, reads, todos, urls, views
from campaigns.strategic.engagement import StrategicEngagement, StrategicTableRules
from campaigns.strategic.watcher import StrategicWatcher
from campaigns.strategic.writer import ENGAGEMENT


def menu(member: Member) -> Iterator[Link]:
    if "strategic" in member.campaign.playing:
        yield Link("Strategic", "map", member.campaign.url("strategic"), ("strategic",), 50)


FEATURE = Feature(
    name="strategic",
    commands=commands_in(play_views, views),
    pages=urls.urlpatterns,
    api=reads.urlpatterns,
    menu=menu,
    todos=todos.todos,
    transfer=export.TABLES,
    audit=audit.faults,
    engagements={ENGAGEMENT: StrategicEngagement()},
    provides=[StrategicWatcher(), StrategicTableRules(), Deployments(audit.held_forces)],
)
