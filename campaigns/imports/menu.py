from collections.abc import Iterator

from campaigns.core.menu import Area, GmLink, Group, Tab
from campaigns.core.models import Member


def menu(member: Member) -> Iterator[Tab | GmLink]:
    if member.plays:
        yield Tab(Area.FORCES, "Import a file", ("upload",), ("files",), 30)
    yield GmLink(Group.RULES, "Import designs and tables", "upload", "upload")
