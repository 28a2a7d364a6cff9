from collections.abc import Iterator

from campaigns.core.menu import Area, GmLink, Group, Tab
from campaigns.core.models import Member


def menu(member: Member) -> Iterator[Tab | GmLink]:
    yield Tab(Area.FORCES, "Export", ("export",), ("export",), 40)
    yield GmLink(Group.CAMPAIGN, "Export, archive or delete", "download", "export")
