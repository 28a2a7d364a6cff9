"""A track as one force plays it: its terms, after its rolls and the options taken."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.chaos.extras import SIDES, ExtraUnit
from rules.chaos.objectives import TrackObjective, explained, objectives_for, other_role
from rules.chaos.packs import LARGEST_PERCENT, LATER_TERMS, QUALITIES, USUAL_TERMS
from rules.chaos.roll_tables import RollTable, tables_of
from rules.names import count, listed, upper_first
from rules.refusal import Refusal
from rules.working import signed

# Whose reinforcements they are, as the buyer sees it.
ARRIVING = ("player", *SIDES)
SALVAGE = {
    "holder": "Whoever holds the field",
    "none": "None",
    "objective": "Only with an objective",
}


@dataclass(frozen=True)
class TrackOption:
    """Options of one `group` exclude each other. Sizes change by percentage points, and quality by steps. A
    `turn_limit` replaces the track's. An extra unit names the option that brings it."""

    name: str
    bonus: int
    text: str = ""
    group: str = ""
    opposing_change: int = 0
    quality_change: int = 0
    share_change: int = 0
    turn_limit: int = 0

    def excludes(self, other: "TrackOption") -> bool:
        return other is not self and bool(self.group) and self.group.casefold() == other.group.casefold()

    def brings(self, extras: Sequence[ExtraUnit]) -> list[ExtraUnit]:
        return [extra for extra in extras if extra.option and extra.option.casefold() == self.name.casefold()]

    def changes_the_enemy(self, extras: Sequence[ExtraUnit]) -> bool:
        """Such an option is not offered where two forces fight each other."""
        return bool(self.opposing_change or self.quality_change or self.brings(extras))

    def effects(self, extras: Sequence[ExtraUnit]) -> list[str]:
        steps = f"{count(abs(self.quality_change), 'step')} {'better' if self.quality_change > 0 else 'worse'}"
        changes = (
            (self.opposing_change, f"enemy size {signed(self.opposing_change)}%"),
            (self.quality_change, f"enemy quality {steps}"),
            (self.share_change, f"your share {signed(self.share_change)}%"),
            (self.turn_limit, f"ends after turn {self.turn_limit}"),
        )
        brought = [
            f"{each} for {'you' if each.side == 'allied' else 'the enemy'}" + f", in turn {each.turn}" * bool(each.turn)
            for each in self.brings(extras)
        ]
        return [words for change, words in changes if change] + brought


def check_options(options: Sequence[TrackOption], chosen: Collection[int]) -> None:
    if not set(chosen) <= set(range(len(options))):
        raise Refusal("That track has no such option.", field="options")
    taken = [options[place] for place in sorted(set(chosen))]
    for option in taken:
        if rivals := [other.name for other in taken if option.excludes(other)]:
            raise Refusal(f"{listed([option.name, *rivals])} exclude each other. Take one of them.", field="options")


@dataclass(frozen=True)
class Arrival:
    """Part of a side, which enters in that turn. It adds nothing to the side's size: an `ExtraUnit` does."""

    turn: int
    side: str
    text: str


def _within(value: int, least: int, most: int) -> int:
    return max(least, min(value, most))


@dataclass(frozen=True)
class Scenario:
    """Places in a report are those among `objectives`, which are the force's own. The sides are named as the buyer
    sees them, whoever plays."""

    role: str
    other_side: bool
    objectives: tuple[TrackObjective, ...]
    options: tuple[TrackOption, ...]
    chosen: tuple[TrackOption, ...]
    share_percent: int
    opposing_percent: int
    opposing_quality: str
    allied_percent: int
    allied_quality: str
    extras: tuple[ExtraUnit, ...]
    turn_limit: int
    mapsheets: int
    terrain: str
    home_edge: str
    enemy_edge: str
    arrivals: tuple[Arrival, ...]
    salvage: str
    salvage_objective: str
    tables: tuple[RollTable, ...]
    # Those of every option too.
    all_extras: tuple[ExtraUnit, ...]
    # By term, once they are made.
    rolls: Mapping[str, int]

    @classmethod
    def of(cls, stored: Mapping[str, Any], chosen: Collection[int] = (), *, other_side: bool = False) -> "Scenario":
        """`other_side` gives it as it is for a force that fights the buyer."""
        terms = USUAL_TERMS | LATER_TERMS | dict(stored)
        tables, rolls = tables_of(terms["rolled"]), terms.get("rolls", {})
        terms |= {table.term: table.band(rolls[table.term]).value for table in tables if table.term in rolls}
        options = tuple(TrackOption(**row) for row in terms["options"])
        taken = tuple(option for place, option in enumerate(options) if place in chosen)
        extras = [ExtraUnit(**row) for row in terms["extra_units"]]
        brought = [extra for option in taken for extra in option.brings(extras)]
        quality = QUALITIES.index(terms["opposing_quality"]) + sum(each.quality_change for each in taken)
        size = terms["opposing_percent"] + sum(each.opposing_change for each in taken)
        role = other_role(terms["role"]) if other_side else terms["role"]
        return cls(
            role=role,
            other_side=other_side,
            objectives=objectives_for(terms["objectives"], role),
            options=options,
            chosen=taken,
            share_percent=_within(terms["share_percent"] + sum(each.share_change for each in taken), 1, 100),
            opposing_percent=_within(size, 0, LARGEST_PERCENT),
            opposing_quality=QUALITIES[_within(quality, 0, len(QUALITIES) - 1)],
            allied_percent=terms["allied_percent"],
            allied_quality=terms["allied_quality"],
            extras=tuple(extra for extra in extras if not extra.option or extra in brought),
            turn_limit=min((each.turn_limit for each in taken if each.turn_limit), default=terms["turn_limit"]),
            mapsheets=terms["mapsheets"],
            terrain=terms["terrain"],
            home_edge=terms["enemy_edge" if other_side else "home_edge"],
            enemy_edge=terms["home_edge" if other_side else "enemy_edge"],
            arrivals=tuple(Arrival(**row) for row in terms["arrivals"]),
            salvage=terms["salvage"],
            salvage_objective=terms["salvage_objective"],
            tables=tables,
            all_extras=tuple(extras),
            rolls=rolls,
        )

    @property
    def salvage_needs(self) -> tuple[int, ...]:
        """The places of the objectives of which the force must meet one to take salvage."""
        wanted = self.salvage_objective if self.salvage == "objective" else ""
        return tuple(place for place, each in enumerate(self.objectives) if each.answers_to(wanted))

    @property
    def salvage_rule(self) -> str:
        if self.salvage == "objective":
            return f"Whoever holds the field, if “{self.salvage_objective}” is met"
        return SALVAGE[self.salvage]

    @property
    def setting(self) -> list[tuple[str, str]]:
        """What the track says of the table, each with its title."""
        said = (
            ("Your role", self.role.title()),
            ("Turn limit", str(self.turn_limit or "")),
            ("Mapsheets", str(self.mapsheets or "")),
            ("Terrain", self.terrain),
            ("Your home edge", self.home_edge),
            ("Enemy's home edge", self.enemy_edge),
            ("Salvage", "" if self.salvage == "holder" else self.salvage_rule),
        )
        return [(title, words) for title, words in said if words]

    @property
    def reinforcements(self) -> list[Arrival]:
        """The arrivals, and the extra units that come late, in their order."""
        late = [Arrival(extra.turn, extra.side, str(extra)) for extra in self.extras if extra.turn]
        return sorted([*self.arrivals, *late], key=lambda arrival: arrival.turn)

    @property
    def facts(self) -> list[tuple[str, str]]:
        """The setting, and then each reinforcement and each table."""
        whose = {"player": "Yours", "opposing": "Enemy", "allied": "Allies"}
        whose |= {"player": "Enemy", "opposing": "Yours"} if self.other_side else {}
        arriving = [(f"Turn {each.turn}", f"{whose[each.side]}: {each.text}") for each in self.reinforcements]
        return [*self.setting, *arriving, *((table.title, self._on(table)) for table in self.tables)]

    def _on(self, table: RollTable) -> str:
        if roll := self.rolls.get(table.term):
            return f"{upper_first(table.band(roll).result)}, on a roll of {roll}"
        return f"Rolled on {table.dice}D6 as you take the track. {table}"

    def _unrolled(self, term: str) -> list[int | str]:
        """What the term may yet turn out to be, least first."""
        values = {band.value for table in self.tables for band in table.bands if band.term == term}
        return (
            [] if term in self.rolls else sorted(values, key=lambda v: v if isinstance(v, int) else QUALITIES.index(v))
        )

    def _span(self, term: str, joint: str) -> str:
        values = self._unrolled(term) or [getattr(self, term)]
        return joint.join(map(str, dict.fromkeys([values[0], values[-1]])))

    @property
    def opposing_size(self) -> str:
        return f"{self._span('opposing_percent', '–')}%"

    @property
    def allied_size(self) -> str:
        """Empty if there are none."""
        return "" if (size := self._span("allied_percent", "–")) == "0" else f"{size}%"

    @property
    def opposing_troops(self) -> str:
        return f"{self._span('opposing_quality', ' to ')} troops"

    @property
    def allied_troops(self) -> str:
        return f"{self._span('allied_quality', ' to ') or 'friendly'} troops"

    @property
    def pays_without_limit(self) -> bool:
        return any(each.endless and each.reward > 0 for each in self.objectives)

    @property
    def objectives_explained(self) -> list[tuple[TrackObjective, str]]:
        return explained(self.objectives)

    @property
    def options_explained(self) -> list[tuple[TrackOption, str]]:
        """Each with sentences on what it changes, and on what it excludes."""
        found = []
        for option in self.options:
            rivals = listed([other.name for other in self.options if option.excludes(other)], "or")
            sentences = (upper_first("; ".join(option.effects(self.all_extras))), rivals and f"Not with {rivals}")
            found.append((option, " ".join(f"{each}." for each in sentences if each)))
        return found
