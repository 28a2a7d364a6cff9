"""What is marked on a sheet. Nothing here is ever changed in place, the dictionaries included."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

Key = Annotated[str, Meta(pattern=r"\A[a-z0-9_:]{1,40}\Z")]
Counts = Annotated[dict[Key, Annotated[int, Meta(ge=1, le=9999)]], Meta(max_length=400)]


class Fault(StrEnum):
    """A vehicle's lasting damage. A stabilizer's key is `stabilizer:` and its location."""

    SENSORS = "sensors"
    ENGINE = "engine"
    FUEL = "fuel"
    TURRET_LOCK = "turret_lock"
    FLIGHT_STABILIZER = "flight_stabilizer"
    MOTIVE_MINOR = "motive_minor"
    MOTIVE_MODERATE = "motive_moderate"
    MOTIVE_HEAVY = "motive_heavy"
    MP_LOST = "mp_lost"
    IMMOBILE = "immobile"


class State(StrEnum):
    """What ends with the game. A jammed weapon's key is `jam:` and its own."""

    PRONE = "prone"
    SHUTDOWN = "shutdown"
    # 2 in the turn of the blackout, and 1 in those that end with a roll to wake.
    UNCONSCIOUS = "unconscious"
    # Turns, this one included, and turns that start with the next.
    STUNNED = "stunned"
    STUNNED_NEXT = "stunned_next"
    DRIVER = "driver"
    COMMANDER = "commander"
    COPILOT = "copilot"
    CREW_KILLED = "crew_killed"
    TURRET_JAM = "turret_jam"
    STEALTH = "stealth"
    # The extra cooling from heat sinks under water.
    SUBMERGED = "submerged"


class Mode(StrEnum):
    """A vehicle cruises for a walk, and flanks for a run."""

    STILL = "still"
    WALK = "walk"
    RUN = "run"
    JUMP = "jump"


class Side(StrEnum):
    FRONT = "front"
    LEFT = "left"
    RIGHT = "right"
    REAR = "rear"


class Table(StrEnum):
    SHOT = "shot"
    PUNCH = "punch"
    KICK = "kick"


class Marks(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a unit keeps between games. Each counts what is lost, so an intact unit has none."""

    version: Literal[1] = 1
    # By face, such as `lt` or `lt_rear`, and by location.
    armor: Counts = {}
    structure: Counts = {}
    # Critical hits by slot. What is lost with its location is not listed.
    slots: Counts = {}
    # Shots fired, by bin or one-shot launcher.
    spent: Counts = {}
    faults: Counts = {}

    @property
    def damaged(self) -> bool:
        return bool(self.armor or self.structure or self.slots or self.faults)

    def repaired(self) -> "Marks":
        return Marks(spent=self.spent)

    def rearmed(self) -> "Marks":
        return msgspec.structs.replace(self, spent={})

    def to_json(self) -> dict[str, Any]:
        """`{}` for no marks."""
        stored: dict[str, Any] = msgspec.to_builtins(self)
        return {"version": self.version, **stored} if stored else {}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Marks":
        return msgspec.convert(stored, cls)


class Check(StrEnum):
    """The sorts of roll that fall due."""

    CLUSTER = "cluster"
    LOCATION = "location"
    FLOATING = "floating"
    CASE_II = "case_ii"
    CRITICAL = "critical"
    SLOT = "slot"
    WEAPON_JAM = "weapon_jam"
    WEAPON_LOST = "weapon_lost"
    MOTIVE = "motive"
    CONSCIOUSNESS = "consciousness"
    CATASTROPHE = "catastrophe"
    WAKE = "wake"
    PILOTING = "piloting"
    FALL = "fall"
    FALL_WOUND = "fall_wound"
    SHUTDOWN = "shutdown"
    RESTART = "restart"
    AMMUNITION = "ammunition"


class Due(Struct, frozen=True, omit_defaults=True):
    """A roll that the rules ask for. `rolls.question` words it. Its key comes from the mark that caused it, and so
    stays the same when another mark is taken back."""

    key: str
    check: Check
    location: str = ""
    reason: str = ""
    modifier: int = 0
    # The damage to place, a missile's damage, or the wound that a consciousness roll is for.
    amount: int = 0
    rack: int = 0
    group: int = 0
    side: Side = Side.FRONT
    table: Table = Table.SHOT
    # The phase that it belongs to has ended.
    late: bool = False
    # So has the turn.
    last_turn: bool = False


class Fired(Struct, frozen=True, omit_defaults=True):
    shots: int = 1
    bin: str = ""


class Catastrophe(Struct, frozen=True):
    """The hits added to 1d6 when a named pilot would be killed outright: always, and for each cause."""

    base: int
    heavy_weapon: int
    cockpit_critical: int


class Sheet(Struct, frozen=True, omit_defaults=True):
    """A unit in a game. Only `marks` and `wounds` outlast it."""

    marks: Marks = Marks()
    gunnery: int = 4
    piloting: int = 5
    wounds: int = 0
    # None for a nameless pilot, who dies with the head or the cockpit.
    catastrophe: Catastrophe | None = None
    # As the turn began. `heat.heat_after` gives what it will be.
    heat: int = 0
    states: dict[str, int] = {}
    due: tuple[Due, ...] = ()

    # This turn.
    mode: Mode | None = None
    hexes: int = 0
    fired: dict[str, Fired] = {}
    extra_heat: int = 0
    outside_heat: int = 0

    # This phase: the damage taken, and the marks before the first of it, by which the unit still fires.
    taken: int = 0
    before: Marks | None = None

    # What the latest mark did, in sentences.
    said: tuple[str, ...] = ()
