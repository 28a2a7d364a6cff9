from collections.abc import Iterator

from campaigns.core.models import Member
from campaigns.core.search import MOST_HITS, Hit, fits
from campaigns.tracks.shared_rules import own_rules, rules_seen
from campaigns.tracks.sight import Sight
from rules.chaos.special_rules import library


def search(member: Member, text: str) -> Iterator[Hit]:
    found = [track for track in Sight.of(member).visible if fits(text, track.name, track.place)]
    yield from (Hit("Tracks", track.name, track.place, track.path) for track in found[:MOST_HITS])
    # Who may see a rule takes every track's text to tell, so that waits until a name fits.
    if any(fits(text, rule.name) for rule in library(own_rules(member.campaign)).values()):
        rules, page = (
            [rule for rule in rules_seen(member) if fits(text, rule.name)],
            member.campaign.url("special_rules"),
        )
        yield from (Hit("Special rules", rule.name, "", page) for rule in rules[:MOST_HITS])
