from collections.abc import Iterator

from campaigns.core.menu import Area, GmLink, Tab
from campaigns.core.models import Member


def menu(member: Member) -> Iterator[Tab | GmLink]:
    yield Tab(Area.HOME, "Home", ("home",), ("home",), 10)
    yield Tab(Area.FORCES, "Forces", ("forces",), ("forces", "force", "repairs", "market"), 10)
    if member.is_gm:
        yield Tab(Area.RUN, "Overview", ("run",), ("run",), 10)
