from collections.abc import Iterator

from campaigns.contracts import api, audit, export, party_views, reads, todos, urls, views
from campaigns.contracts.clauses import ENGAGEMENT
from campaigns.contracts.engagement import ContractEngagement
from campaigns.contracts.table.rules import ContractTableRules
from campaigns.contracts.watcher import ContractWatcher
from campaigns.core.audit import Deployments
from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.core.menu import Link
from campaigns.core.models import Member


def menu(member: Member) -> Iterator[Link]:
    if "fortune" in member.campaign.playing:
        yield Link(
            "Contracts",
            "contract",
            member.campaign.url("contracts"),
            ("contracts",),
            25,
            in_bar="tracks" not in member.campaign.playing,
        )


FEATURE = Feature(
    name="contracts",
    commands=commands_in(party_views, views),
    pages=urls.urlpatterns,
    api=[*api.urlpatterns, *reads.urlpatterns],
    menu=menu,
    todos=todos.todos,
    transfer=export.TABLES,
    audit=audit.faults,
    engagements={ENGAGEMENT: ContractEngagement()},
    provides=[ContractWatcher(), ContractTableRules(), Deployments(todos.deployed)],
)
