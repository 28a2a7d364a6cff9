from campaigns.battles import audit, export, reads, report_views, todos, urls, views
from campaigns.core.audit import Deployments
from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.core.situation import CardPart

FEATURE = Feature(
    name="battles",
    commands=commands_in(report_views, views),
    pages=urls.urlpatterns,
    api=reads.urlpatterns,
    todos=todos.todos,
    transfer=export.TABLES,
    audit=audit.faults,
    provides=[CardPart(todos.fill_card), Deployments(todos.deployed)],
)
