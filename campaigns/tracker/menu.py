from collections.abc import Iterator

from campaigns.core.menu import Area, GmLink, Tab
from campaigns.core.models import Member


def menu(member: Member) -> Iterator[Tab | GmLink]:
    if "table" in member.campaign.playing:
        yield Tab(Area.BATTLES, "Trackers", ("table",), ("table",), 20)
