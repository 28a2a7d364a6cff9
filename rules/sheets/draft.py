"""A sheet while one act is carried out on it: the only place where marks change in place, on a copy."""

from typing import Any

from msgspec.structs import replace

from rules.chaos.crews import DEADLY_WOUNDS
from rules.names import count, upper_first
from rules.sheets import reading
from rules.sheets.layout import Layout, Location
from rules.sheets.state import Check, Due, Marks, Sheet


def put(counts: dict[str, int], key: str, value: int) -> None:
    """No count of 0 is kept, so that equal sheets are equal values."""
    if value > 0:
        counts[str(key)] = value
    else:
        counts.pop(key, None)


def add(counts: dict[str, int], key: str, more: int = 1) -> None:
    put(counts, key, counts.get(key, 0) + more)


class Draft:
    def __init__(self, layout: Layout, sheet: Sheet, key: str) -> None:
        old = sheet.marks
        self.layout, self.key, self.began = layout, key, old
        self.marks = Marks(1, dict(old.armor), dict(old.structure), dict(old.slots), dict(old.spent), dict(old.faults))
        self.states = dict(sheet.states)
        self.sheet = replace(sheet, marks=self.marks, states=self.states)
        self.waiting = list(sheet.due)
        self.asked: list[Due] = []
        self.said: list[str] = []
        # The roll that is being answered, if any. What it leads to is as late as it is.
        self.cause: Due | None = None
        self._keys = 0

    def change(self, **values: Any) -> None:
        self.sheet = replace(self.sheet, **values)

    def say(self, sentence: str) -> None:
        self.said.append(f"{upper_first(sentence)}.")

    @property
    def late(self) -> bool:
        return bool(self.cause and self.cause.late)

    @property
    def last_turn(self) -> bool:
        return bool(self.cause and self.cause.last_turn)

    def ask(self, check: Check, location: str = "", **details: Any) -> None:
        self._keys += 1
        timing: dict[str, Any] = {"late": self.late, "last_turn": self.last_turn}
        self.asked.append(Due(f"{self.key}.{self._keys}", check, location, **(timing | details)))

    def under_fire(self) -> None:
        """Keeps the marks by which the unit fires for the rest of this phase."""
        if self.sheet.before is None and not self.late:
            self.change(before=self.began)

    def gone(self, location: str) -> bool:
        return reading.gone(self.layout, self.marks, location)

    def strip(self, face: str, damage: int) -> int:
        """Takes armor off a face, and gives the points that it took."""
        taken = min(damage, reading.armor_left(self.layout, self.marks, face))
        add(self.marks.armor, face, taken)
        return taken

    def breach(self, location: str, damage: int) -> int:
        """Likewise for structure."""
        taken = min(damage, reading.structure_left(self.layout, self.marks, location))
        add(self.marks.structure, location, taken)
        return taken

    def report(self, location: Location, armor: int, structure: int, *, rear: bool = False) -> None:
        parts = [f"{armor} {'rear ' * rear}armor"] * bool(armor) + [f"{structure} structure"] * bool(structure)
        if parts:
            self.say(f"{location.name}: {' and '.join(parts)}{', destroyed' * self.gone(location.key)}")

    def wipe(self, location: Location) -> None:
        """A location that is gone has no armor on either face, and takes the limb that it carries."""
        for face, points in location.faces.items():
            put(self.marks.armor, face, points)
        put(self.marks.structure, location.key, location.structure)
        if location.carries and not self.gone(location.carries):
            limb = self.layout.locations[location.carries]
            self.say(f"the {limb.name} goes with it")
            self.wipe(limb)

    def wound(self, hits: int) -> None:
        before = self.sheet.wounds
        if not hits or before >= DEADLY_WOUNDS:
            return
        after = min(before + hits, DEADLY_WOUNDS)
        self.change(wounds=after)
        if after == DEADLY_WOUNDS:
            self.say("the pilot is killed")
            return
        self.say(f"the pilot takes {count(hits, 'hit')}")
        for wound in range(before + 1, after + 1):
            self.ask(Check.CONSCIOUSNESS, amount=wound)
