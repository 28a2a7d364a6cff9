from collections.abc import Iterator

from campaigns.core.menu import Area, GmLink, Group, Tab
from campaigns.core.models import Member


def menu(member: Member) -> Iterator[Tab | GmLink]:
    if "tracks" in member.campaign.playing:
        if member.own_force_id:
            yield Tab(Area.MISSIONS, "Next track", ("force_tracks",), ("tracks",), 10, member.own_force_id)
        yield Tab(Area.MISSIONS, "All tracks", ("tracks",), ("all_tracks", "tracks"), 20)
        yield GmLink(Group.MISSIONS, "Write a track", "tracks", "track_new")
        yield GmLink(Group.MISSIONS, "Generate tracks", "dice", "track_generate")
        yield GmLink(Group.MISSIONS, "Import a track pack", "upload", "track_import")
        yield GmLink(Group.MISSIONS, "Special rules", "tracks", "special_rules")
