from collections.abc import Iterator

from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.core.menu import Link
from campaigns.core.models import Member
from campaigns.squads import api, attack_views, audit, export, fight_views, urls, views
from campaigns.squads.watcher import SquadWatcher


def menu(member: Member) -> Iterator[Link]:
    if "ambush" in member.campaign.playing:
        yield Link("Squads", "infantry", member.campaign.url("squads"), ("squads",), 70)


FEATURE = Feature(
    name="squads",
    commands=commands_in(views, attack_views, fight_views),
    pages=urls.urlpatterns,
    api=api.urlpatterns,
    menu=menu,
    transfer=export.TABLES,
    audit=audit.faults,
    provides=[SquadWatcher()],
)
