"""What has been done to one unit's sheet, and what that comes to."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

import msgspec

from rules.sheets import play
from rules.sheets.acts import Act, Roll
from rules.sheets.layout import Layout
from rules.sheets.state import Sheet


@dataclass(frozen=True, eq=False)
class SheetInPlay:
    """The same marks give the same instance from one request to the next, so that its drawing can be kept."""

    layout: Layout
    sheet: Sheet
    # As the unit came to the table.
    start: Sheet
    # The rolls that answer nothing, as the mark that asked for them was taken back: each event's id and the due's key.
    idle: frozenset[tuple[str, str]] = frozenset()
    # Whether it has this battle's marks already.
    final: bool = False

    @property
    def harmed(self) -> bool:
        """In this battle."""
        return self.sheet.marks.rearmed() != self.start.marks.rearmed()

    def after(self, name: str, acts: tuple[Act, ...]) -> "SheetInPlay":
        sheet, idle = self.sheet, self.idle
        for place, act in enumerate(acts):
            if isinstance(act, Roll) and all(due.key != act.due for due in sheet.due):
                idle |= {(name, act.due)}
            sheet = play.replay(self.layout, sheet, act, act_key(name, place))
        return replace(self, sheet=sheet, idle=idle)


def act_key(name: str, place: int) -> str:
    """The rolls that an act makes due are named after it."""
    return f"{name}-{place}" if place else name


@lru_cache(maxsize=1000)
def _opened(layout: Layout, start: bytes) -> SheetInPlay:
    sheet = msgspec.json.decode(start, type=Sheet)
    return SheetInPlay(layout, sheet, sheet)


def opened(layout: Layout, start: Sheet) -> SheetInPlay:
    return _opened(layout, msgspec.json.encode(start))


@dataclass(eq=False)
class Trail:
    """One event's acts, and those before it. The fold knows no designs, so it only strings these together. Each
    remembers its result, and so a new mark is worked out from the one before it alone."""

    name: str
    acts: tuple[Act, ...]
    earlier: "Trail | None" = field(repr=False)
    _result: tuple[SheetInPlay, SheetInPlay] | None = None

    def played_on(self, start: SheetInPlay) -> SheetInPlay:
        waiting, result = [], start
        step: Trail | None = self
        while step:
            if (known := step._result) and known[0] is start:
                result = known[1]
                break
            waiting.append(step)
            step = step.earlier
        for step in reversed(waiting):
            result = result.after(step.name, step.acts)
            step._result = (start, result)
        return result


@lru_cache(maxsize=2000)
def linked(name: str, acts: tuple[Act, ...], earlier: Trail | None) -> Trail:
    """When the log is folded again, the sheets that nothing has changed get their old links, with their results."""
    return Trail(name, acts, earlier)
