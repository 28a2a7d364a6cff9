"""A track's objectives as they are written, and the results on which its next tracks depend."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from rules.chaos.tracks import Objective, paying
from rules.names import count, listed
from rules.units import Kind
from rules.working import number

ATTACKER, DEFENDER = ROLES = ("attacker", "defender")
COUNTS = ("kills", "losses")
# Each with the kinds that it stands for, and its words.
COUNTED_KINDS: dict[str, tuple[tuple[str, ...], str]] = {
    "mech": ((Kind.MECH,), "'Mechs"),
    "vehicle": ((Kind.VEHICLE,), "vehicles"),
    "mech_or_vehicle": ((Kind.MECH, Kind.VEHICLE), "'Mechs and vehicles"),
    "fighter": ((Kind.FIGHTER,), "fighters"),
    "battle_armor": ((Kind.BATTLE_ARMOR,), "battle armor squads"),
    "infantry": ((Kind.INFANTRY,), "infantry platoons"),
    "protomech": ((Kind.PROTOMECH,), "ProtoMech Points"),
    "dropship": ((Kind.DROPSHIP,), "DropShips"),
}
CONDITIONS = {
    "held": "if you hold the field",
    "not_held": "if you do not hold the field",
    "met": "if “{}” is met",
    "missed": "if “{}” is not met",
}
# A best or worst case takes a counted objective that has no limit this many times: a lance's worth.
ASSUMED_TIMES = 4


def sparse(row: Any) -> dict[str, Any]:
    """A dataclass as it is stored: with its text, and without the other fields that have their defaults."""
    values = ((each, getattr(row, each.name)) for each in fields(row))
    return {each.name: value for each, value in values if each.name == "text" or value != each.default}


@dataclass(frozen=True)
class TrackObjective:
    """A `counted` one pays each time, up to `most` if that is above 0. If it `counts` kills or losses, the report fills
    it in: with units of that `kind`, if it has one, and with `crippled` ones as well as those destroyed.

    One with a `side` belongs to the force in that role. Where two forces fight each other, only one of them can meet
    an `exclusive` one."""

    name: str
    reward: int
    text: str = ""
    counted: bool = False
    most: int = 0
    counts: str = ""
    kind: str = ""
    crippled: bool = False
    group: str = ""
    side: str = ""
    exclusive: bool = False

    @property
    def penalty(self) -> bool:
        return self.reward < 0

    @property
    def kinds(self) -> tuple[str, ...]:
        return COUNTED_KINDS[self.kind][0] if self.kind else ()

    @property
    def endless(self) -> bool:
        return self.counted and not self.most

    @property
    def full_times(self) -> int:
        return (self.most or ASSUMED_TIMES) if self.counted else 1

    @property
    def pay(self) -> str:
        """Such as “50 WP each, 6 at most”."""
        each = f" each{f', {self.most} at most' if self.most else ''}" if self.counted else ""
        return f"{number(self.reward)} WP{each}"

    @property
    def tally(self) -> str:
        """What the report counts for it, if anything."""
        units = COUNTED_KINDS[self.kind][1] if self.kind else "units"
        whose = {"kills": "enemy", "losses": "your"}.get(self.counts)
        return f"{whose} {units} {'crippled or destroyed' if self.crippled else 'destroyed'}" if whose else ""

    def answers_to(self, name: str) -> bool:
        """A group's name stands for any of its objectives."""
        return bool(name) and name.casefold() in (self.name.casefold(), self.group.casefold())

    def achieved(self, times: int) -> Objective:
        counted = times if self.counted else None
        return Objective(self.reward, times > 0, self.name, counted, self.most, self.group.casefold())


def other_role(role: str) -> str:
    return {ATTACKER: DEFENDER, DEFENDER: ATTACKER}.get(role, "")


def objectives_for(rows: Iterable[Mapping[str, Any]], role: str) -> tuple[TrackObjective, ...]:
    return tuple(TrackObjective(**row) for row in rows if row.get("side", "") in ("", role))


def explained(objectives: Sequence[TrackObjective]) -> list[tuple[TrackObjective, str]]:
    """Each with sentences on how it is counted and paid."""
    found = []
    for each in objectives:
        group = [other for other in objectives if each.group and other.group.casefold() == each.group.casefold()]
        rivals = listed([f"“{other.name}”" for other in group if other is not each], "or")
        sentences = (
            each.tally and f"For {each.tally}",
            each.most and f"{count(each.most, 'time')} at most",
            rivals and f"It does not add to {rivals}: the best pays",
            each.exclusive and "Only one side can meet it",
        )
        found.append((each, " ".join(f"{sentence}." for sentence in sentences if sentence)))
    return found


def best_case(objectives: Sequence[TrackObjective]) -> dict[int, int]:
    """The times that each place is achieved: every objective in full, and no penalty."""
    return {place: each.full_times for place, each in enumerate(objectives) if not each.penalty}


def worst_case(objectives: Sequence[TrackObjective]) -> dict[int, int]:
    return {place: each.full_times for place, each in enumerate(objectives) if each.penalty}


def most_paid(objectives: Sequence[TrackObjective]) -> int:
    met = [each.achieved(each.full_times) for each in objectives if not each.penalty]
    return sum(met[place].amount for place in paying(met))


@dataclass(frozen=True)
class Condition:
    """`when` is one of `CONDITIONS`. The `objective` of “met” and “missed” is the name of one, or of a group."""

    when: str
    objective: str = ""

    def __str__(self) -> str:
        return CONDITIONS[self.when].format(self.objective)

    @property
    def names_an_objective(self) -> bool:
        return self.when in ("met", "missed")

    def holds(self, objectives: Sequence[TrackObjective], met: Collection[int], *, held: bool) -> bool:
        """One that names an objective which the force never had rules nothing out."""
        if not self.names_an_objective:
            return held == (self.when == "held")
        places = [place for place, each in enumerate(objectives) if each.answers_to(self.objective)]
        return not places or any(place in met for place in places) == (self.when == "met")
