"""What an engagement brings to the table besides the deployed units."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from campaigns.core.events import Small
from rules.units import Kind

# The battle's own force with its allies, and whoever they fight. The report's `Holder` uses the same words.
US, ENEMY = SIDES = ("us", "enemy")
EMPLACEMENT = "emplacement"
Side = Annotated[str, Meta(pattern=f"^({US}|{ENEMY})$")]
SideOrNone = Annotated[str, Meta(pattern=f"^({US}|{ENEMY}|)$")]


def other(side: str) -> str:
    return ENEMY if side == US else US


@dataclass(frozen=True)
class Piece:
    """A unit as it comes to the table. `key` never changes, and is 60 letters, digits and hyphens at most."""

    key: str
    name: str
    side: Side
    kind: Annotated[str, Meta(pattern=f"^({'|'.join([*Kind, EMPLACEMENT])})$")]
    crew: str = ""
    skills: str = ""
    # Such as "Support" or "Ally".
    role: str = ""
    note: str = ""
    # Troopers, suits or ProtoMechs at full strength, or an emplacement's Construction Factor.
    size: Small = 0
    # What it brings with it.
    casualties: Small = 0
    wounds: Small = 0
    edge: Small = 0
    # The catalogue's name for it, if it can be captured.
    design: str = ""
    # Whether the report lists it among the generated enemies.
    foe: bool = False
    # For a unit on a roster: the battle whose report has its row, its owner, and the rules level of its ammunition.
    battle: str = ""
    owner: str = ""
    ammo: str = ""
    # The turn in which it enters, if it does not start on the map.
    arrives: Small = 0
    # Whether it is part of a force that is not revealed yet.
    hidden: bool = False
    # For one that was added from the catalogue: the key of its design, which has its build.
    design_key: str = ""


@dataclass(frozen=True)
class Exits:
    """For a report that asks where each unit ended, in a field named `<unit id>-exit`: that field's values.
    `edges` are the ways to leave the field, each with its label."""

    edges: tuple[tuple[str, str], ...]
    stayed: str
    shut_down: str


@dataclass(frozen=True)
class Note:
    """Something to keep in mind during play, listed under a `heading` such as "Options". `text` is Markdown."""

    heading: str
    title: str
    text: str = ""


@dataclass(frozen=True)
class Arrival:
    """Reinforcements, such as "The second lance, from the north edge"."""

    turn: int
    side: str
    text: str


@dataclass(frozen=True)
class Provisions:
    """A `turn_limit` of 0 is none."""

    turn_limit: int = 0
    pieces: Sequence[Piece] = ()
    exits: Exits | None = None
    notes: Sequence[Note] = ()
    arrivals: Sequence[Arrival] = ()
