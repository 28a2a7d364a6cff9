"""Lines of the log in full, with their rolls and workings."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from campaigns.tracker.models import Tap
from campaigns.tracker.state import Line
from campaigns.tracker.table import Table
from rules.working import Worked


@dataclass(frozen=True)
class Told:
    """Its rolls and workings stay JSON until it is drawn."""

    key: str
    words: str
    actor: str
    turn: int
    taken_back_by: str
    may_take_back: bool
    detail: str

    @property
    def rolls(self) -> Any:
        return json.loads(self.detail)[0]

    @property
    def workings(self) -> list[Worked]:
        return [Worked.from_json(each) for each in json.loads(self.detail)[1]]


def told(table: Table, lines: Iterable[Line]) -> list[Told]:
    lines = list(lines)
    taps = Tap.objects.filter(fight=table.scene.fight, key__in=[line.key for line in lines])
    rest = {key: (turn, json.dumps(more)) for key, turn, *more in taps.values_list("key", "turn", "rolls", "workings")}
    return [
        Told(e.key, e.words, e.actor, rest[e.key][0], table.gone.get(e.key, ""), table.may_take_back(e), rest[e.key][1])
        for e in lines
    ]
