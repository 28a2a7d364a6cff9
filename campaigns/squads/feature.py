from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.squads import api, attack_views, audit, export, fight_views, urls, views
from campaigns.squads.menu import menu
from campaigns.squads.search import search
from campaigns.squads.watcher import SquadWatcher

FEATURE = Feature(
    name="squads",
    commands=commands_in(views, attack_views, fight_views),
    pages=urls.urlpatterns,
    api=api.urlpatterns,
    menu=menu,
    search=search,
    transfer=export.TABLES,
    audit=audit.faults,
    provides=[SquadWatcher()],
)
