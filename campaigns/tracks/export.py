from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType

from campaigns.core.export import Copy, Exported
from campaigns.core.export.shapes import HouseRules, Id, Record, Small, one_of, playable
from campaigns.tracks.models import Opening, Purchase, SpecialRule, Track
from campaigns.tracks.sight import Sight
from rules.chaos import extras, objectives, roll_tables, scenario
from rules.chaos.packs import MOST_TIMES, QUALITIES
from rules.chaos.track_faults import faults_in
from rules.units import Kind, Rating, WeightClass

Percent = Annotated[int, Meta(ge=0, lt=2**15)]
Share = Annotated[int, Meta(ge=0, le=100)]
Quality = Literal["green", "regular", "veteran", "elite"]
_Side: Any = one_of(extras.SIDES)
_WeightClass: Any = one_of(WeightClass, blank=True)
_Rating: Any = one_of(Rating, blank=True)
_Quality: Any = one_of(QUALITIES, blank=True)
_Role: Any = one_of(objectives.ROLES, blank=True)
_Counts: Any = one_of(objectives.COUNTS, blank=True)
_CountedKind: Any = one_of(objectives.COUNTED_KINDS, blank=True)
_When: Any = one_of(objectives.CONDITIONS)
_Arriving: Any = one_of(scenario.ARRIVING)
_Salvage: Any = one_of(scenario.SALVAGE)
_Rollable: Any = one_of(roll_tables.ROLLABLE)


class ExtraUnit(Record):
    side: _Side = ""
    count: Small = 1
    design: str = ""
    kind: Kind | UnsetType = UNSET
    weight_class: _WeightClass = ""
    turn: Small = 0
    option: str = ""


class Objective(Record):
    name: str
    reward: int
    text: str = ""
    counted: bool = False
    most: Annotated[int, Meta(ge=0, le=MOST_TIMES)] = 0
    counts: _Counts = ""
    kind: _CountedKind = ""
    crippled: bool = False
    group: str = ""
    side: _Role = ""
    exclusive: bool = False


class Option(Record):
    name: str
    bonus: int
    text: str = ""
    group: str = ""
    opposing_change: int = 0
    quality_change: int = 0
    share_change: int = 0
    turn_limit: Small = 0


class Arrival(Record):
    turn: Small
    side: _Arriving
    text: str


class Band(Record):
    term: _Rollable
    least: Small
    most: Small
    value: Percent | Quality


class SharedRule(Record):
    name: str
    text: str


class NextWhen(Record):
    track: Id
    when: _When
    objective: str = ""


class Terms(Record):
    name: str
    cost: int
    objectives: list[Objective]
    options: list[Option]
    extra_units: tuple[ExtraUnit, ...] = ()
    place: str = ""
    realm: str = ""
    opposing_faction: str = ""
    allied_faction: str = ""
    briefing: str = ""
    setup: str = ""
    special_rules: str = ""
    share_percent: Percent = 0
    opposing_percent: Percent = 0
    allied_percent: Percent = 0
    opposing_quality: Quality = "regular"
    opposing_rating: _Rating = ""
    role: _Role = ""
    turn_limit: Small = 0
    mapsheets: Small = 0
    terrain: str = ""
    home_edge: str = ""
    enemy_edge: str = ""
    allied_quality: _Quality = ""
    arrivals: tuple[Arrival, ...] = ()
    salvage: _Salvage = "holder"
    salvage_objective: str = ""
    rolled: tuple[Band, ...] = ()
    shared_rules: tuple[SharedRule, ...] = ()
    rolls: dict[_Rollable, Small] | UnsetType = UNSET
    # In a challenger's terms: the places of the buyer's options that the challenge dropped.
    dropped: tuple[Small, ...] = ()
    house_rules: HouseRules | UnsetType = UNSET


class LoanRequest(Record):
    track: Id
    options: list[Small]
    terms: str


class SkipRequest(LoanRequest):
    skipped: Id


class JoinRequest(Record):
    battle: Id
    cost_share: Share
    reward_share: Share
    may_borrow: bool


def _sound(terms: dict[str, Any]) -> bool:
    return not any(faults_in(terms))


def _playable(terms: dict[str, Any]) -> bool:
    known = all(place < len(terms["options"]) for place in terms.get("dropped", ()))
    return known and playable(terms.get("house_rules", {})) and _sound(terms)


def _hide_tracks(copy: Copy) -> None:
    tracks, purchases = copy.rows(Track, retired=False), copy.rows(Purchase, retired=False)
    sight = Sight(tracks, purchases, copy.member.is_gm, copy.rows(Opening, retired=False))
    if len(sight.visible) < len(sight.tracks):
        copy.notes.append("The hidden tracks stay behind. A GM's export has them.")
    if copy.keep(Track, sight.sees):
        known = {str(pk) for pk in copy.table(Track)}
        for track in copy.rows(Track):
            track.next_ids = [pk for pk in track.next_ids if pk in known]
            track.next_when = [link for link in track.next_when if link["track"] in known]
        for purchase in copy.rows(Purchase):
            purchase.closed = [pk for pk in purchase.closed if pk in known]


def _hide_rules(copy: Copy) -> None:
    """A player gets those of the tracks that they can see."""
    if not copy.member.is_gm:
        used = {(rule["name"], rule["text"]) for track in copy.rows(Track) for rule in track.shared_rules}
        copy.keep(SpecialRule, lambda rule: (rule.name, rule.text) in used)


def _hide_openings(copy: Copy) -> None:
    copy.keep(Opening, lambda opening: opening.track_id in copy.table(Track))


TABLES = [
    Exported(
        Track,
        {
            "extra_units": list[ExtraUnit],
            "objectives": list[Objective],
            "options": list[Option],
            "opposing_quality": Quality,
            "opposing_rating": _Rating,
            "role": _Role,
            "allied_quality": _Quality,
            "arrivals": list[Arrival],
            "salvage": _Salvage,
            "rolled": list[Band],
            "shared_rules": list[SharedRule],
            "next_ids": list[Id],
            "next_when": list[NextWhen],
        },
        fits=lambda track: _sound(track.terms()),
        requests={"track.borrow": LoanRequest, "track.refit": SkipRequest, "track.join": JoinRequest},
        set_back=_hide_tracks,
    ),
    Exported(SpecialRule, finish=_hide_rules),
    Exported(Opening, finish=_hide_openings),
    Exported(
        Purchase,
        {"terms": Terms, "chosen": list[Small], "closed": list[Id]},
        checks={"terms": _playable},
    ),
]
