from collections.abc import Iterator

from campaigns.core.menu import Area, GmLink, Group, Tab
from campaigns.core.models import Member


def menu(member: Member) -> Iterator[Tab | GmLink]:
    yield Tab(Area.RULES, "Rules", ("rules", "calculators", "glossary"), ("rules",), 10)
    yield GmLink(Group.RULES, "Change a house rule", "rules", "rules")
