from collections.abc import Iterator

from campaigns.core import audit, notice_todos, request_todos, urls
from campaigns.core.account_watcher import CampaignWatcher
from campaigns.core.api import campaigns, entrance, reads, schema
from campaigns.core.commands import commands_in
from campaigns.core.export import TABLES
from campaigns.core.features import Feature
from campaigns.core.menu import Link
from campaigns.core.models import Member
from campaigns.core.situation import Situation
from campaigns.core.todos import Todo
from campaigns.core.views import approvals, campaign, forces, journal, notices, people


def menu(member: Member) -> Iterator[Link]:
    yield Link("Journal", "journal", member.campaign.url("journal"), ("journal",), 80, in_bar=not member.own_force_id)
    yield Link("Ledger", "ledger", member.campaign.url("ledger"), ("ledger",), 110)
    yield Link("Notifications", "bell", member.campaign.url("notifications"), ("notifications",), 150)
    yield Link("People", "people", member.campaign.url("people"), ("people",), 160)
    if member.is_gm:
        yield Link("Settings", "settings", member.campaign.url("settings"), ("settings",), 180)


def todos(situation: Situation, member: Member) -> Iterator[Todo]:
    yield from request_todos.todos(situation, member)
    yield from notice_todos.todos(situation, member)


FEATURE = Feature(
    name="core",
    commands=commands_in(approvals, campaign, forces, journal, notices, people),
    pages=urls.urlpatterns,
    site_pages=urls.site_patterns,
    api=[*campaigns.urlpatterns, *entrance.urlpatterns, *reads.urlpatterns, *schema.urlpatterns],
    menu=menu,
    todos=todos,
    transfer=TABLES,
    audit=audit.faults,
    account_watcher=CampaignWatcher(),
)
