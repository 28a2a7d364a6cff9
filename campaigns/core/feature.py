from collections.abc import Iterator

from campaigns.core import audit, notice_todos, request_todos, urls
from campaigns.core.account_watcher import CampaignWatcher
from campaigns.core.api import campaigns, entrance, reads, schema
from campaigns.core.checklist import DISCORD, INVITE
from campaigns.core.commands import commands_in
from campaigns.core.export import TABLES
from campaigns.core.features import Feature
from campaigns.core.menu import Area, GmLink, Group, Tab
from campaigns.core.models import Member
from campaigns.core.search import find_forces
from campaigns.core.situation import Situation
from campaigns.core.todos import Todo
from campaigns.core.views import approvals, campaign, forces, journal, notices, people


def menu(member: Member) -> Iterator[Tab | GmLink]:
    yield Tab(Area.HOME, "Journal", ("journal",), ("journal",), 20)
    yield Tab(Area.HOME, "People", ("people",), ("people",), 30)
    yield Tab(Area.HOME, "Notifications", ("notifications",), ("notifications",), 40)
    yield Tab(Area.FORCES, "Ledger", ("ledger",), ("ledger",), 20)
    if member.is_gm:
        yield Tab(Area.RUN, "Settings", ("settings",), ("settings",), 20)
    yield GmLink(Group.PEOPLE, "Invite people", "people", "invite")
    yield GmLink(Group.PEOPLE, "Change roles, or remove someone", "account", "people")
    yield GmLink(Group.PEOPLE, "Discord and mail", "bell", "notifications")
    yield GmLink(Group.CAMPAIGN, "Settings and rule sets", "settings", "settings")
    yield GmLink(Group.CAMPAIGN, "Undo something in the journal", "journal", "journal")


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
    search=find_forces,
    todos=todos,
    transfer=TABLES,
    audit=audit.faults,
    provides=[INVITE, DISCORD],
    account_watcher=CampaignWatcher(),
)
