from campaigns.contracts import api, audit, export, party_views, reads, todos, urls, views
from campaigns.contracts.clauses import ENGAGEMENT
from campaigns.contracts.engagement import ContractEngagement
from campaigns.contracts.menu import menu
from campaigns.contracts.search import search
from campaigns.contracts.table.rules import ContractTableRules
from campaigns.contracts.watcher import ContractWatcher
from campaigns.core.audit import Deployments
from campaigns.core.commands import commands_in
from campaigns.core.features import Feature

FEATURE = Feature(
    name="contracts",
    commands=commands_in(party_views, views),
    pages=urls.urlpatterns,
    api=[*api.urlpatterns, *reads.urlpatterns],
    menu=menu,
    search=search,
    todos=todos.todos,
    transfer=export.TABLES,
    audit=audit.faults,
    engagements={ENGAGEMENT: ContractEngagement()},
    provides=[ContractWatcher(), ContractTableRules(), Deployments(todos.deployed)],
)
