from collections.abc import Iterator

from campaigns.core.menu import Area, GmLink, Group, Tab
from campaigns.core.models import Member


def menu(member: Member) -> Iterator[Tab | GmLink]:
    yield Tab(Area.RULES, "Catalogue", ("designs", "tables", "imported_tables"), ("catalogue",), 20)
    yield GmLink(Group.RULES, "Type in a design", "plus", "design_new")
