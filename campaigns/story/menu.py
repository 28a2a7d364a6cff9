from collections.abc import Iterator

from campaigns.core.menu import Area, GmLink, Group, Tab
from campaigns.core.models import Member


def menu(member: Member) -> Iterator[Tab | GmLink]:
    routes = ("story", "story_charts", "story_force", "story_pilots", "story_memorial", "story_share")
    yield Tab(Area.STORY, "Story", routes, ("story",), 10)
    yield GmLink(Group.CAMPAIGN, "Set the in-game date", "clock", "story_date")
    yield GmLink(Group.CAMPAIGN, "Share the story", "story", "story_share")
