from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType

from campaigns.core.export import Copy, Exported
from campaigns.core.export.shapes import HouseRules, Id, Record, Small, one_of, playable
from campaigns.tracks.models import Opening, Purchase, Track
from campaigns.tracks.sight import Sight
from rules.chaos import extras
from rules.units import Kind, Rating, WeightClass

Percent = Annotated[int, Meta(ge=0, lt=2**15)]
Share = Annotated[int, Meta(ge=0, le=100)]
Quality = Literal["green", "regular", "veteran", "elite"]
_Side: Any = one_of(extras.SIDES)
_WeightClass: Any = one_of(WeightClass, blank=True)
_Rating: Any = one_of(Rating, blank=True)


class ExtraUnit(Record):
    side: _Side = ""
    count: Small = 1
    design: str = ""
    kind: Kind | UnsetType = UNSET
    weight_class: _WeightClass = ""


class Objective(Record):
    name: str
    reward: int
    text: str = ""


class Option(Record):
    name: str
    bonus: int
    text: str = ""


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


def _hide_tracks(copy: Copy) -> None:
    tracks, purchases = copy.rows(Track, retired=False), copy.rows(Purchase, retired=False)
    sight = Sight(tracks, purchases, copy.member.is_gm, copy.rows(Opening, retired=False))
    if len(sight.visible) < len(sight.tracks):
        copy.notes.append("The hidden tracks stay behind. A GM's export has them.")
    if copy.keep(Track, sight.sees):
        known = {str(pk) for pk in copy.table(Track)}
        for track in copy.rows(Track):
            track.next_ids = [pk for pk in track.next_ids if pk in known]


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
            "next_ids": list[Id],
        },
        requests={"track.borrow": LoanRequest, "track.refit": SkipRequest, "track.join": JoinRequest},
        set_back=_hide_tracks,
    ),
    Exported(Opening, finish=_hide_openings),
    Exported(
        Purchase,
        {"terms": Terms, "chosen": list[Small]},
        checks={"terms": lambda terms: playable(terms.get("house_rules", {}))},
    ),
]
