"""What an engagement brings to the table besides the deployed units. Later features register here at start-up."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from campaigns.battles.models import Battle
from campaigns.core.models import Member
from rules.ruleset import Ruleset

# The battle's own force with its allies, and whoever they fight. The report's `Holder` uses the same words.
US, ENEMY = SIDES = ("us", "enemy")
EMPLACEMENT = "emplacement"


def other(side: str) -> str:
    return ENEMY if side == US else US


@dataclass(frozen=True)
class Piece:
    """A unit as it comes to the table. `key` never changes, and is 60 letters, digits and hyphens at most."""

    key: str
    name: str
    side: str
    kind: str
    crew: str = ""
    skills: str = ""
    # Such as "Support" or "Ally".
    role: str = ""
    note: str = ""
    # Troopers, suits or ProtoMechs at full strength, or an emplacement's Construction Factor.
    size: int = 0
    # What it brings with it.
    casualties: int = 0
    wounds: int = 0
    edge: int = 0
    # The catalogue's name for it, if it can be captured.
    design: str = ""
    # Whether the report lists it among the generated enemies.
    foe: bool = False
    # For a unit on a roster: the battle whose report has its row, its owner, and the rules level of its ammunition.
    battle: str = ""
    owner: str = ""
    ammo: str = ""


@dataclass(frozen=True)
class ClauseInPlay:
    """`key` is one of `rules.fortune.clauses.CLAUSES`. `hexes` holds only what the viewer may see, and
    `occupants` the units that are hidden in each."""

    side: str
    key: str
    points: int = 1
    detail: str = ""
    canceled: bool = False
    hexes: tuple[str, ...] = ()
    occupants: tuple[str, ...] = ()

    def hidden_in(self, where: str) -> str:
        return dict(zip(self.hexes, self.occupants, strict=True)).get(where, "")


@dataclass(frozen=True)
class Provisions:
    """A `turn_limit` of 0 is none. `rules` are those under which the clauses were agreed."""

    turn_limit: int = 0
    pieces: Sequence[Piece] = ()
    clauses: Sequence[ClauseInPlay] = ()
    rules: Ruleset | None = None


# By `Battle.engagement`. Each gives no more than that member may see.
PROVIDERS: dict[str, Callable[[Battle, Member], Provisions]] = {}
