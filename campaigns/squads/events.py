"""What can happen in a firefight."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from campaigns.core.events import EventData, Small
from rules.ambush.chances import Target
from rules.ambush.damage import MALFUNCTIONS
from rules.ambush.soldiers import CONDITIONS, Health, State
from rules.ambush.weapons import NAMES

Condition = Annotated[str, Meta(pattern=f"^({'|'.join(CONDITIONS)})$")]
Malfunction = Annotated[str, Meta(pattern=f"^({'|'.join(MALFUNCTIONS)})$")]
Weapon = Annotated[str, Meta(pattern=f"^({'|'.join(NAMES)})$")]


class SoldierState(Struct, frozen=True, forbid_unknown_fields=True):
    health: Health
    stance: Target
    conditions: list[Condition]
    malfunctions: list[Malfunction]
    carried: dict[str, Small]
    jammed: list[Weapon]
    empty: list[Weapon]
    note: str

    @classmethod
    def of(cls, state: State) -> "SoldierState":
        return msgspec.convert(state.to_json(), cls)

    def state(self) -> State:
        return State.from_json(msgspec.structs.asdict(self))


class FirefightEvent(EventData, frozen=True):
    notes: list[str] = []
    # The ids of the soldiers whose state it read, and the new state of each that it changed.
    involved: list[str] = []
    after: dict[str, SoldierState] = {}
    # What it left on the map.
    area: str = ""


class Acted(FirefightEvent, frozen=True, tag="act.1"):
    """Anything but an attack. Lines from before `action` existed leave it empty."""

    action: str = ""
    item: str = ""


class Attacked(FirefightEvent, frozen=True, tag="attack.1"):
    verdict: str = ""
    outcome: str = ""
    # The weapon, if it missed and may land on someone else.
    scattered: str = ""
    # The form's values, for the same soldier's next attack to start from.
    asked: dict[str, str | int | bool | list[str]] = {}


class Corrected(FirefightEvent, frozen=True, tag="correct.1"):
    pass


class Noted(FirefightEvent, frozen=True, tag="note.1"):
    pass


class AreaCleared(FirefightEvent, frozen=True, tag="clear.1"):
    # The id of the line that left it.
    line: str = ""


class RoundEnded(FirefightEvent, frozen=True, tag="round.1"):
    pass


class Ended(FirefightEvent, frozen=True, tag="end.1"):
    pass


class Reopened(FirefightEvent, frozen=True, tag="reopen.1"):
    pass


class Reported(FirefightEvent, frozen=True, tag="report.1"):
    pass


class TakenBack(FirefightEvent, frozen=True, tag="take_back.1"):
    pass


AnyEvent = Acted | Attacked | Corrected | Noted | AreaCleared | RoundEnded | Ended | Reopened | Reported | TakenBack


def read_event(data: Mapping[str, Any]) -> FirefightEvent:
    event: FirefightEvent = msgspec.convert(data, AnyEvent)
    return event
