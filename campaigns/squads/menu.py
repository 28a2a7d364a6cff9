from collections.abc import Iterator

from campaigns.core.menu import Area, GmLink, Tab
from campaigns.core.models import Member


def menu(member: Member) -> Iterator[Tab | GmLink]:
    if "ambush" in member.campaign.playing:
        yield Tab(
            Area.BATTLES, "Ambush", ("squads", "ambush_charts", "ambush_movement", "ambush_actions"), ("squads",), 30
        )
