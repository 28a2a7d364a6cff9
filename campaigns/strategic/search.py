"""Strategic games, by their number or their sides."""

from collections.abc import Iterator
from itertools import islice

from campaigns.core.models import Member
from campaigns.core.search import MOST_HITS, Hit, fits
from campaigns.strategic.selectors import games_in


def search(member: Member, text: str) -> Iterator[Hit]:
    games = games_in(member.campaign).defer("state", "pieces").select_related("first", "second")
    hits = (Hit("Strategic games", str(game), f"{game.first} against {game.second}", game.path) for game in games)
    return islice((hit for hit in hits if fits(text, hit.title, hit.detail)), MOST_HITS)
