from collections.abc import Iterator

from campaigns.core.menu import Area, GmLink, Group, Tab
from campaigns.core.models import Member


def menu(member: Member) -> Iterator[Tab | GmLink]:
    if "strategic" in member.campaign.playing:
        yield Tab(Area.MISSIONS, "Strategic", ("strategic",), ("strategic",), 40)
        yield GmLink(Group.MISSIONS, "Start a strategic game", "map", "strategic_start")
