from collections import Counter
from collections.abc import Iterator

from campaigns.contracts.league import LeagueHost
from campaigns.core.additions import CalendarFeed, Errand, HomePanel
from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.core.menu import Area, GmLink, Group, Tab
from campaigns.core.models import Campaign, Member
from campaigns.nights import api, commands, export, seating, todos, views
from campaigns.nights.feed import feed_path
from campaigns.nights.models import NightTable
from campaigns.nights.reminders import remind
from campaigns.nights.selectors import find_nights
from campaigns.nights.watcher import NightWatcher


def menu(member: Member) -> Iterator[Tab | GmLink]:
    yield Tab(Area.BATTLES, "Game nights", ("nights",), ("nights",), 15)
    yield GmLink(Group.PEOPLE, "Plan a game night", "clock", "night_new")


def faults(campaign: Campaign) -> Iterator[str]:
    tables = NightTable.objects.filter(campaign=campaign).select_related("night")
    for (night, _), seats in Counter((table.night, force) for table in tables for force in table.seated).items():
        if seats > 1:
            yield f"A force has {seats} places at {night} on {night.day}."


FEATURE = Feature(
    name="nights",
    commands=commands_in(commands),
    pages=views.urlpatterns,
    site_pages=views.site_patterns,
    api=api.urlpatterns,
    menu=menu,
    search=find_nights,
    todos=todos.todos,
    transfer=export.TABLES,
    audit=faults,
    provides=[
        NightWatcher(),
        Errand(remind),
        CalendarFeed(feed_path),
        HomePanel("nights/_next.html", todos.next_night, leads=True),
        LeagueHost(seating.coming_to_league_night, seating.host_league_night),
    ],
)
