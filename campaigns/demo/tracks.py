"""The sample tracks, offered to the forces that a newcomer plays."""

from collections.abc import Callable, Mapping

from accounts.models import User
from campaigns.core.call import Call
from campaigns.core.models import Force
from campaigns.formats.track_packs import read_pack
from campaigns.tracks.authoring import SAMPLER, import_pack, open_track
from campaigns.tracks.models import Track

OFFERED = ("Eight Minutes at the Cannery", "Keep the Light")


def offer_sample_tracks(by: Callable[[User], Call], gm: User, players: Mapping[Force, list[User]]) -> None:
    import_pack(by(gm), pack=read_pack(SAMPLER.read_bytes()))
    for force, name in zip(players, OFFERED, strict=False):
        open_track(by(gm), force=force, track=Track.objects.get(campaign=force.campaign_id, name=name))
