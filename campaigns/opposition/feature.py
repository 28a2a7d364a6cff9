from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.opposition import audit, export, reads, todos, urls, views

FEATURE = Feature(
    name="opposition",
    commands=commands_in(views),
    pages=urls.urlpatterns,
    api=reads.urlpatterns,
    todos=todos.todos,
    transfer=export.TABLES,
    audit=audit.faults,
)
