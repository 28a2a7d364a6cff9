from collections.abc import Iterator

from campaigns.core.menu import Area, GmLink, Group, Tab
from campaigns.core.models import Member


def menu(member: Member) -> Iterator[Tab | GmLink]:
    if "fortune" in member.campaign.playing:
        yield Tab(Area.MISSIONS, "Contracts", ("contracts", "standings"), ("contracts",), 30)
        yield GmLink(Group.MISSIONS, "Roll a contract", "contract", "contract_new")
        yield GmLink(Group.MISSIONS, "Pair a league night", "people", "league_night")
