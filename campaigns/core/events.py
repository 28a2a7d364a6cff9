"""What the tracker's and the firefights' logs share: typed events, the order in which they count, and the audit."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, Protocol, TypeVar
from uuid import UUID

import msgspec

from campaigns.core.models import Campaign, Event, Member
from rules.working import Worked

E = TypeVar("E", bound=Event)
Small = Annotated[int, msgspec.Meta(ge=0, lt=2**15)]


class EventData(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What a player meant. A subclass's tag is a name and a version, such as `damage.1`. Stored events are never
    rewritten: a new field needs a default, and any other change a new class with the next version."""


class EventRoll(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    sides: Small
    faces: list[Small]
    typed: bool
    # The server rolled these faces before, in a line that was taken back.
    kept: bool = False
    meaning: str = ""


class Numbered(Protocol):
    @property
    def number(self) -> int: ...
    @property
    def precedes(self) -> int | None: ...
    @property
    def takes_back(self) -> int | None: ...


N = TypeVar("N", bound=Numbered)


def standing(lines: Sequence[N]) -> list[N]:
    """Those that were not taken back, in the order in which they count: a late one goes to the end of its own turn."""
    gone = {line.takes_back for line in lines}
    kept = (line for line in lines if line.number not in gone)
    return sorted(kept, key=lambda line: (line.precedes or line.number, not line.precedes, line.number))


def append(
    model: type[E],
    member: Member,
    event: EventData,
    *,
    rolls: Sequence[EventRoll],
    workings: Iterable[Worked],
    **columns: Any,
) -> E:
    """Call it under the campaign's lock."""
    line = model(
        campaign_id=member.campaign_id,
        member=member,
        actor=member.name,
        data=msgspec.json.decode(msgspec.json.encode(event)),
        rolls=msgspec.to_builtins(rolls),
        workings=[worked.to_json() for worked in workings],
        **columns,
    )
    line.save()
    return line


def faults(campaign: Campaign, model: type[Event]) -> Iterator[str]:
    """No log has a gap, a line refers only to earlier ones, and it is taken back once at most."""
    lengths: dict[UUID, int] = defaultdict(int)
    stand: set[tuple[UUID, int]] = set()
    lines = model._default_manager.filter(campaign=campaign)
    for log, fight, number, precedes, back in lines.values_list("log", "fight", "number", "precedes", "takes_back"):
        if number != lengths[fight] + 1:
            yield f"The log of {log} {fight} has lost the taps before number {number}."
        lengths[fight] = number
        if precedes and precedes >= number:
            yield f"Line {number} of {log} {fight} is late for a turn that had not ended."
        if back is None:
            stand.add((fight, number))
        elif (fight, back) in stand:
            stand.remove((fight, back))
        else:
            yield f"Line {number} of {log} {fight} takes back a line that does not stand."
