from collections.abc import Iterator

from campaigns.core.menu import Area, GmLink, Tab
from campaigns.core.models import Member


def menu(member: Member) -> Iterator[Tab | GmLink]:
    if member.own_force_id:
        yield Tab(Area.OWN_FORCE, "My force", ("force",), ("force", "repairs", "market"), 0, member.own_force_id)
