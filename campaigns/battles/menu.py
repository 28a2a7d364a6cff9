from collections.abc import Iterator

from campaigns.core.menu import Area, Tab
from campaigns.core.models import Member


def menu(member: Member) -> Iterator[Tab]:
    yield Tab(Area.BATTLES, "Battles", ("battles",), ("battles",), 10)
