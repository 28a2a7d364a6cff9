"""Lines of the log in full, with their rolls and workings."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from campaigns.tracker.events import Line
from campaigns.tracker.models import Tap
from campaigns.tracker.table import TrackerState
from rules.working import Worked


@dataclass(frozen=True)
class LogLine:
    """Its rolls and workings stay JSON until it is drawn."""

    key: str
    words: str
    actor: str
    choice: str
    taken_back_by: str
    may_take_back: bool
    turn: int
    detail: str

    @property
    def rolls(self) -> Any:
        return json.loads(self.detail)[0]

    @property
    def workings(self) -> list[Worked]:
        return [Worked.from_json(each) for each in json.loads(self.detail)[1]]


def describe_log(table: TrackerState, lines: Iterable[Line]) -> list[LogLine]:
    lines = list(lines)
    taps = Tap.objects.filter(fight=table.scene.fight, number__in=[line.number for line in lines])
    rest = {key: (turn, json.dumps(more)) for key, turn, *more in taps.values_list("key", "turn", "rolls", "workings")}
    return [
        LogLine(
            line.key,
            line.words,
            line.actor,
            line.event.choice,
            table.gone.get(line.number, ""),
            table.may_take_back(line),
            *rest[line.key],
        )
        for line in lines
    ]
