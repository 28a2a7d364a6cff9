"""What a battle is fought for. Tracks, and whatever else leads to a battle, register here at start-up."""

from dataclasses import dataclass, field
from typing import Any, Protocol

from django import forms

from campaigns.battles.aftermath import Combatant
from campaigns.battles.foes import OtherSides
from campaigns.battles.models import Battle
from campaigns.battles.report import Report
from campaigns.core.fields import WholeField
from campaigns.core.models import Force
from campaigns.core.operation import Operation


@dataclass(frozen=True)
class Limits:
    share_percent: int
    opposing_percent: int
    allied_percent: int = 0


@dataclass(frozen=True)
class Goal:
    name: str
    text: str
    reward: str
    # In a battle between players, whether it is the opponent's goal.
    opponents: bool = False


@dataclass(frozen=True)
class Extra:
    """A question that the engagement adds to the report: a tick, a sum of money that only a GM awards, a number up
    to `most`, or the place of one of the `choices`, of which the first is the default. With a `holder`, it is asked
    only if that side holds the field."""

    name: str
    label: str
    award: bool = False
    most: int = 0
    choices: tuple[str, ...] = ()
    holder: str = ""

    def form_field(self) -> forms.Field:
        if self.choices:
            places = [(place or "", words) for place, words in enumerate(self.choices)]
            return forms.TypedChoiceField(label=self.label, choices=places, coerce=int, required=False)
        if self.most:
            return WholeField(label=self.label, max_value=self.most, required=False)
        return (WholeField if self.award else forms.BooleanField)(label=self.label, required=False)


@dataclass(frozen=True)
class Terms:
    """`template` draws the briefing, and finds `context` as `terms.context`. With `page`, the engagement shows the
    battle on a page of its own instead. A `skirmish` is one fight of many in a longer game: its forces stay deployed
    after it, no track passes, and the game pays for the repairs."""

    limits: Limits
    goals: list[Goal]
    template: str
    context: dict[str, Any] = field(default_factory=dict)
    extras: list[Extra] = field(default_factory=list)
    page: str = ""
    others: OtherSides = field(default_factory=OtherSides)
    skirmish: bool = False


class Engagement(Protocol):
    def terms(self, battle: Battle) -> Terms: ...

    def settle(self, op: Operation, battle: Battle, report: Report, combatants: list[Combatant]) -> str:
        """Pay what the battle earned, and give the journal's line for it. It runs in the report's own operation and
        in its previews, once the combatants have taken their damage."""


class DepartureWatcher(Protocol):
    def __call__(self, op: Operation, force: Force) -> None:
        """The force goes to battle."""


ENGAGEMENTS: dict[str, Engagement] = {}
DEPARTURE_WATCHERS: list[DepartureWatcher] = []


def terms_of(battle: Battle) -> Terms:
    return ENGAGEMENTS[battle.engagement].terms(battle)
