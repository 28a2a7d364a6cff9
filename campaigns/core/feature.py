from collections.abc import Iterator

from campaigns.core import audit, request_todos, urls
from campaigns.core.account_watcher import CampaignWatcher
from campaigns.core.api import campaigns, entrance, reads, schema
from campaigns.core.commands import commands_in
from campaigns.core.export import TABLES
from campaigns.core.features import Feature
from campaigns.core.menu import Link
from campaigns.core.models import Member
from campaigns.core.views import approvals, campaign, forces, journal, notices, people


def menu(member: Member) -> Iterator[Link]:
    yield Link("Journal", "journal", member.campaign.url("journal"), ("journal",), 80, in_bar=not member.own_force_id)
    yield Link("Ledger", "ledger", member.campaign.url("ledger"), ("ledger",), 110)
    yield Link("Notifications", "bell", member.campaign.url("notifications"), ("notifications",), 150)
    yield Link("People", "people", member.campaign.url("people"), ("people",), 160)
    if member.is_gm:
        yield Link("Settings", "settings", member.campaign.url("settings"), ("settings",), 180)


FEATURE = Feature(
    name="core",
    commands=commands_in(approvals, campaign, forces, journal, notices, people),
    pages=urls.urlpatterns,
    site_pages=urls.site_patterns,
    api=[*campaigns.urlpatterns, *entrance.urlpatterns, *reads.urlpatterns, *schema.urlpatterns],
    menu=menu,
    todos=request_todos.todos,
    transfer=TABLES,
    audit=audit.faults,
    account_watcher=CampaignWatcher(),
)
