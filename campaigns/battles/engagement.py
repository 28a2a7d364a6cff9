"""What a battle is fought for. Tracks, and whatever else leads to a battle, register here at start-up."""

from dataclasses import dataclass, field
from typing import Any, Protocol

from campaigns.battles.models import Battle
from campaigns.battles.report import Report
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


@dataclass(frozen=True)
class Terms:
    """`template` draws the briefing, and finds `context` as `terms.context`."""

    limits: Limits
    goals: list[Goal]
    template: str
    context: dict[str, Any] = field(default_factory=dict)


class Engagement(Protocol):
    def terms(self, battle: Battle) -> Terms: ...

    def settle(self, op: Operation, battle: Battle, report: Report) -> None:
        """Pay what the battle earned. It runs in the report's own operation, and in its previews."""


class DepartureWatcher(Protocol):
    def __call__(self, op: Operation, force: Force) -> None:
        """The force goes to battle."""


ENGAGEMENTS: dict[str, Engagement] = {}
DEPARTURE_WATCHERS: list[DepartureWatcher] = []


def terms_of(battle: Battle) -> Terms:
    return ENGAGEMENTS[battle.engagement].terms(battle)
