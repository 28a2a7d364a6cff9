"""What the players say happened in a battle."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any

from campaigns.catalogue.models import Design
from rules.units import Damage

MOST_CAPTURES = 24
MOST_TIMES = 999
# A record sheet's marks, as they are stored. Empty for a unit whose sheet nobody marked.
Sheet = Mapping[str, Any]


class Holder(StrEnum):
    """Who holds the field at the end, as the battle's own force sees it."""

    US = "us"
    ENEMY = "enemy"
    NEITHER = "neither"


class Fate(StrEnum):
    """By default a unit comes home, unless it lies destroyed on a field that the enemy holds."""

    USUAL = ""
    IMMOBILE = "immobile"
    RECOVERED = "recovered"
    LOST = "lost"


@dataclass(frozen=True)
class UnitReport:
    """What one battle added. The defaults leave the unit and its crew unharmed."""

    damage: str = Damage.NONE
    fate: str = Fate.USUAL
    wounds: int = 0
    kills: int = 0
    edge: int = 0
    casualties: int = 0
    damaged_suits: int = 0
    damaged_items: int = 0
    # Tons by rules level, as decimal text.
    ammo: Mapping[str, str] = field(default_factory=dict)
    # For paramedics: the id of the platoon that they treat. Empty chooses the worst hit.
    treats: str = ""
    bonus_xp: int = 0
    # The whole sheet as the battle left it, with any damage that the unit came with.
    sheet: Sheet = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value or name != "sheet"}


@dataclass(frozen=True)
class Capture:
    design: Design
    damage: str
    # Its id in the opposing force, if it was picked from there.
    foe: str = ""
    # The id of the member who captured it, in a force that has several players.
    owner: str = ""
    sheet: Sheet = field(default_factory=dict)
    # What its sheet shows to be spent, as in a `UnitReport`.
    ammo: Mapping[str, str] = field(default_factory=dict)

    @property
    def state(self) -> dict[str, Any]:
        """The fields of the unit that it becomes."""
        return {"damage": self.damage, "marks": dict(self.sheet), "spent_ammo": dict(self.ammo)}

    def to_json(self) -> dict[str, Any]:
        optional = {name: value for name in ("foe", "owner", "sheet", "ammo") if (value := getattr(self, name))}
        return {"design": self.design.name, "damage": self.damage, **optional}


@dataclass(frozen=True)
class Victim:
    """A unit of the opposing force, and the id of the unit that killed it. It is one of that unit's `kills`."""

    foe: str
    name: str
    by: str


@dataclass(frozen=True)
class Loss:
    """The state in which the battle left a unit of the opposing force. The counts are what this battle added."""

    foe: str
    name: str
    damage: str = Damage.NONE
    wounds: int = 0
    casualties: int = 0
    sheet: Sheet = field(default_factory=dict)


@dataclass(frozen=True)
class Report:
    holder: str
    # The places of the objectives that were met.
    met: tuple[int, ...] = ()
    # By unit id.
    rows: Mapping[str, UnitReport] = field(default_factory=dict)
    captures: tuple[Capture, ...] = ()
    story: str = ""
    # The answers to an engagement's own questions.
    extras: Mapping[str, int] = field(default_factory=dict)
    victims: tuple[Victim, ...] = ()
    # The questions that a person sends unanswered. An engagement refuses if one decides the result. It is not stored.
    left_blank: tuple[str, ...] = ()
    # How often each counted objective was achieved, by its place: as someone said, and as the report itself shows.
    times: Mapping[int, int] = field(default_factory=dict)
    tallied: Mapping[int, int] = field(default_factory=dict)
    losses: tuple[Loss, ...] = ()

    @classmethod
    def from_json(cls, filed: Mapping[str, Any]) -> "Report":
        """Without its captures, whose designs are stored only by name."""
        rows = {unit: UnitReport(**row) for unit, row in filed["rows"].items()}
        return cls(
            filed["holder"],
            tuple(filed["met"]),
            rows,
            story=filed["story"],
            extras=filed.get("extras", {}),
            victims=tuple(Victim(**victim) for victim in filed.get("victims", ())),
            times={int(place): times for place, times in filed.get("times", {}).items()},
            tallied={int(place): times for place, times in filed.get("tallied", {}).items()},
            losses=tuple(Loss(**loss) for loss in filed.get("losses", ())),
        )

    @property
    def achieved(self) -> dict[int, int]:
        """How often each objective that was met was achieved, by its place. One that is not counted has 1."""
        counts = {**dict.fromkeys(self.met, 1), **self.tallied, **self.times}
        return {place: times for place, times in sorted(counts.items()) if times}

    def holder_for(self, *, opponent: bool) -> str:
        swapped: dict[str, str] = {Holder.US: Holder.ENEMY, Holder.ENEMY: Holder.US}
        return swapped.get(self.holder, self.holder) if opponent else self.holder

    def to_json(self) -> dict[str, Any]:
        optional = {
            "extras": dict(self.extras),
            "victims": [asdict(victim) for victim in self.victims],
            "times": {str(place): times for place, times in sorted(self.times.items())},
            "tallied": {str(place): times for place, times in sorted(self.tallied.items())},
            "losses": [asdict(loss) for loss in self.losses],
        }
        return {
            "holder": str(self.holder),
            "met": sorted(self.met),
            "rows": {unit: row.to_json() for unit, row in self.rows.items() if row != UnitReport()},
            "captures": [capture.to_json() for capture in self.captures],
            "story": self.story,
            **{name: value for name, value in optional.items() if value},
        }


def achieved_in(filed: Mapping[str, Any]) -> dict[int, int]:
    """`Report.achieved` of a stored report, which is empty until one is filed."""
    return Report.from_json(filed).achieved if filed else {}


def times_field(place: int) -> str:
    """The form's field for a counted objective. Any other is a tick, `met-<place>`."""
    return f"times-{place}"


def sheet_field(unit_id: object) -> str:
    """The form's field that holds a deployed unit's marks, as JSON."""
    return f"{unit_id}-sheet"


def victims_of(filed: Mapping[str, Any], unit_id: object) -> list[str]:
    """The designs that a unit killed, as far as a stored report names them."""
    return [victim["name"] for victim in filed.get("victims", ()) if victim["by"] == str(unit_id)]
