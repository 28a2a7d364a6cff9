"""Tracks that belong to no campaign yet: read from a file, or generated."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from rules.chaos.objectives import Condition
from rules.chaos.special_rules import SharedRule

K = TypeVar("K")

MOST_TRACKS = 500
MOST_ROWS = 8
MOST_EXTRAS = 12
LARGEST_SUM = 1_000_000
LARGEST_PERCENT = 1000
MOST_TURNS = 99
MOST_TIMES = 99
MOST_MAPSHEETS = 24
MOST_RULES = 100
MOST_RULES_USED = 20
LONGEST_TERRAIN = 160
LONGEST_NAME = 80
LONGEST_PLACE = 40
LONGEST_LINE = 600
LONGEST_PROSE = 5000
QUALITIES = ("green", "regular", "veteran", "elite")
# The lists of a track, each with the name of its figure.
LISTS = {"objectives": "reward", "options": "bonus"}
# Every term but the name, the cost and the objectives can be left out.
USUAL_TERMS: dict[str, Any] = {
    "place": "",
    "realm": "",
    "share_percent": 100,
    "opposing_percent": 100,
    "opposing_faction": "",
    "opposing_quality": "regular",
    "opposing_rating": "",
    "allied_percent": 0,
    "allied_faction": "",
    "briefing": "",
    "setup": "",
    "special_rules": "",
    "options": [],
    "extra_units": [],
}
# Those that came with format 2. Terms that were stored before it lack them.
LATER_TERMS: dict[str, Any] = {
    "role": "",
    "turn_limit": 0,
    "mapsheets": 0,
    "terrain": "",
    "home_edge": "",
    "enemy_edge": "",
    "allied_quality": "",
    "salvage": "holder",
    "salvage_objective": "",
    "arrivals": [],
    "rolled": [],
    "shared_rules": [],
}


def trimmed(terms: Mapping[str, Any]) -> dict[str, Any]:
    """Without the later terms that the track does not use."""
    return {name: value for name, value in terms.items() if (name, value) not in LATER_TERMS.items()}


@dataclass(frozen=True)
class Packed:
    """`next` holds the keys of other tracks in the pack, and `conditions` the results on which some of them depend.
    The `terms` are `trimmed`."""

    key: str
    terms: dict[str, Any]
    next: tuple[str, ...] = ()
    opening: bool = False
    hidden: bool = False
    conditions: Mapping[str, Condition] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return str(self.terms["name"])


@dataclass(frozen=True)
class Pack:
    name: str
    tracks: tuple[Packed, ...]
    description: str = ""
    rules: tuple[SharedRule, ...] = ()

    @property
    def warnings(self) -> list[str]:
        openings = [track.key for track in self.tracks if track.opening]
        if not openings:
            return ["No track is an opening, so a GM must open one to each force."]
        reached = reachable(openings, {track.key: track.next for track in self.tracks})
        return [f"No way leads from an opening to {track.name}." for track in self.tracks if track.key not in reached]


def reachable(starts: Iterable[K], links: Mapping[K, Iterable[K]]) -> set[K]:
    """The starts, and all that they lead to."""
    waiting = list(starts)
    reached = set(waiting)
    while waiting:
        found = set(links.get(waiting.pop(), ())) - reached
        reached |= found
        waiting += found
    return reached
