from collections.abc import Iterator

from campaigns.core.models import Member
from campaigns.core.search import MOST_HITS, Hit, fits
from campaigns.tracks.sight import Sight


def search(member: Member, text: str) -> Iterator[Hit]:
    found = [track for track in Sight.of(member).visible if fits(text, track.name, track.place)]
    yield from (Hit("Tracks", track.name, track.place, track.path) for track in found[:MOST_HITS])
