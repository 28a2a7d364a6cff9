"""What a battle is fought for. A feature that leads to battles names its `engagements` in its manifest."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Protocol, runtime_checkable
from uuid import UUID

from django import forms

from campaigns.battles.aftermath import Combatant
from campaigns.battles.foes import OtherSides
from campaigns.battles.models import Battle
from campaigns.battles.report import Report
from campaigns.core.features import features
from campaigns.core.fields import WholeField
from campaigns.core.models import Force
from campaigns.core.operation import Operation


@dataclass(frozen=True)
class Limits:
    share_percent: int
    opposing_percent: int
    allied_percent: int = 0
    # The engagement's own number, if it has one.
    mapsheets: int = 0


@dataclass(frozen=True)
class Tally:
    """What the report counts for an objective by itself: units of these `kinds`, or of any if there are none. A unit
    counts once it is destroyed or lost, or with `crippled`, once it is that."""

    class Of(StrEnum):
        KILLS = "kills"
        LOSSES = "losses"

    of: str
    kinds: tuple[str, ...] = ()
    crippled: bool = False


@dataclass(frozen=True)
class Goal:
    """One that is `counted` is achieved a number of times, of which `most` pay, or all if that is 0. Of one `group`,
    only the best that was met pays."""

    name: str
    text: str
    reward: str
    # In a battle between players, whether it is the opponent's goal.
    opponents: bool = False
    counted: bool = False
    most: int = 0
    tally: Tally | None = None
    group: str = ""
    penalty: bool = False
    # Whether meeting it pays anything. One that does not gives no XP.
    pays: bool = True
    # In a battle between players, the place of the other side's goal that cannot be met as well.
    excludes: int | None = None


@dataclass(frozen=True)
class Salvage:
    """Whoever holds the field keeps what is left on it, unless salvage is not `allowed`, or they have not met the goal
    whose place is in `needs`. Between players, `needs` has each side's."""

    allowed: bool = True
    needs: tuple[int, ...] = ()


@dataclass(frozen=True)
class Extra:
    """A question that the engagement adds to the report: a tick, a number up to `most`, or the place of one of the
    `choices`, of which the first is the default. Only a GM answers an `award`, which is a sum of money, or one that is
    `gm_only`. With a `holder`, it is asked only if that side holds the field. With `when`, it is asked, and its answer
    counts, only while the question of that name has that answer."""

    name: str
    label: str
    award: bool = False
    most: int = 0
    choices: tuple[str, ...] = ()
    holder: str = ""
    gm_only: bool = False
    help_text: str = ""
    when: tuple[str, int] | None = None
    # For choices: none is chosen at first, and the preview names the question until one is.
    prompted: bool = False

    @property
    def for_gm(self) -> bool:
        return self.award or self.gm_only

    def form_field(self) -> forms.Field:
        common: dict[str, Any] = {"label": self.label, "help_text": self.help_text, "required": False}
        if self.choices:
            places = [(str(place) if place or self.prompted else "", words) for place, words in enumerate(self.choices)]
            return forms.TypedChoiceField(choices=[("", "Choose…")] * self.prompted + places, coerce=int, **common)
        if self.most:
            return WholeField(max_value=self.most, **common)
        if self.award:
            return WholeField(**common)
        return forms.BooleanField(
            widget=forms.CheckboxInput({"data-stays": bool(self.holder and not self.when)}), **common
        )


@dataclass(frozen=True)
class Terms:
    """`template` draws the briefing, and finds `context` as `terms.context`. With `page`, the engagement shows the
    battle on a page of its own instead. A `skirmish` is one fight of many in a longer game: its forces stay deployed
    after it, no track passes, and the game pays for the repairs. `forfeits` is asked once the units have their damage,
    and gives the forces whose crews gain no XP and for which no track passes."""

    limits: Limits
    goals: list[Goal]
    template: str
    context: dict[str, Any] = field(default_factory=dict)
    extras: list[Extra] = field(default_factory=list)
    page: str = ""
    others: OtherSides = field(default_factory=OtherSides)
    skirmish: bool = False
    forfeits: Callable[[Operation, Battle, Report, list[Combatant]], Collection[UUID]] | None = None
    salvage: Salvage = Salvage()
    # Between players: whether each side has a list of goals of its own, and whether a report that both sides agree to
    # still waits for a GM.
    goals_by_side: bool = False
    gm_confirms: bool = False
    # Where each side deploys in secret, the template that shows how far they are.
    deploying: str = ""


class Engagement(Protocol):
    def terms(self, battle: Battle) -> Terms: ...

    def settle(self, op: Operation, battle: Battle, report: Report, combatants: list[Combatant]) -> str:
        """Pay what the battle earned, and give the journal's line for it. It runs in the report's own operation and
        in its previews, once the combatants have taken their damage."""


@runtime_checkable
class Correctable(Protocol):
    """An engagement whose result a GM can correct. Of any other, only what it did not read of the report."""

    def correct(self, op: Operation, battle: Battle, old: Operation, new: Operation) -> None:
        """Pay the difference between two rehearsals of `settle`: with the confirmed report, and with the corrected
        one. The units and crews have been seen to."""


def engagements() -> dict[str, Engagement]:
    """By `Battle.engagement`."""
    return {name: engagement for feature in features() for name, engagement in feature.engagements.items()}


def engagement_of(battle: Battle) -> Engagement:
    return engagements()[battle.engagement]


def terms_of(battle: Battle) -> Terms:
    return engagement_of(battle).terms(battle)


def depart(op: Operation, force: Force) -> None:
    """Tell every feature that the force goes to battle."""
    for feature in features():
        if feature.on_departure:
            feature.on_departure(op, force)
