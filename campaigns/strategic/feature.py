from campaigns.core.audit import Deployments
from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.strategic import audit, export, play_views, reads, todos, urls, views
from campaigns.strategic.engagement import StrategicEngagement, StrategicTableRules
from campaigns.strategic.menu import menu
from campaigns.strategic.search import search
from campaigns.strategic.watcher import StrategicWatcher
from campaigns.strategic.writer import ENGAGEMENT

FEATURE = Feature(
    name="strategic",
    commands=commands_in(play_views, views),
    pages=urls.urlpatterns,
    api=reads.urlpatterns,
    menu=menu,
    search=search,
    todos=todos.todos,
    transfer=export.TABLES,
    audit=audit.faults,
    engagements={ENGAGEMENT: StrategicEngagement()},
    provides=[StrategicWatcher(), StrategicTableRules(), Deployments(audit.held_forces)],
)
