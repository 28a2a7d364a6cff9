from collections.abc import Iterator

from campaigns.core.menu import Area, GmLink, Group, Tab
from campaigns.core.models import Member


def menu(member: Member) -> Iterator[Tab | GmLink]:
    yield Tab(Area.STORY, "Story", ("story",), ("story",), 10)
    yield GmLink(Group.CAMPAIGN, "Set the in-game date", "clock", "story_date")
    yield GmLink(Group.CAMPAIGN, "Share the story", "story", "story_share")
