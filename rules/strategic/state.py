"""Everything that a game is. The sides are 0 and 1, and a unit is known by its key."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from fractions import Fraction
from typing import Any, Protocol, Self, TypeVar

from rules.strategic.costs import Profile, Role, Way
from rules.units import OUT_OF_ACTION, Damage
from rules.working import Worked

T = TypeVar("T")
SIDES = (0, 1)
MOST_PIECES = 100


class Roll(Protocol):
    def __call__(self, label: str, count: int, /) -> tuple[int, ...]:
        """The faces of so many six-sided dice."""


class Stage(StrEnum):
    MUSTER = "muster"
    ROLL = "roll"
    ORDERS = "orders"
    CHOOSE = "choose"
    ALARM = "alarm"
    SKIRMISH = "skirmish"
    ADVANCE = "advance"
    REVEAL = "reveal"
    QUESTIONS = "questions"
    ANSWER = "answer"
    COMMIT = "commit"
    BATTLE = "battle"
    PURSUE = "pursue"
    PURSUIT = "pursuit"
    LOOT = "loot"
    REFIT = "refit"
    OVER = "over"


FIGHTING = (Stage.SKIRMISH, Stage.BATTLE, Stage.PURSUIT)
# While these last, some orders are secret.
UNDER_ORDERS = tuple(Stage)[2:-3]


class Site(StrEnum):
    ALPHA = "alpha"
    BRAVO = "bravo"
    CHARLIE = "charlie"
    FIRST_BASE = "first_base"
    SECOND_BASE = "second_base"


OBJECTIVES = (Site.ALPHA, Site.BRAVO, Site.CHARLIE)
BASES = (Site.FIRST_BASE, Site.SECOND_BASE)


class Aim(StrEnum):
    STAND_UP = "stand_up"
    TERRITORY = "territory"
    GRAB = "grab"


class Exit(IntEnum):
    """Where a unit is when a fight ends."""

    STAYED = 0
    ADVANCED = 1
    FELL_BACK = 2
    POWERED_DOWN = 3


class Edge(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"


class Clash(StrEnum):
    SCOUTS = "scouts"
    MAIN = "main"
    RAID = "raid"
    PURSUIT = "pursuit"


@dataclass(frozen=True)
class Settings:
    """`replacement` multiplies production costs; without it, the Way's own multiple holds."""

    way: Way
    turns: int
    budget: int
    incomes: tuple[int, ...]
    objective_factor: Fraction = Fraction(1)
    replacement: Fraction | None = None
    case: bool = False
    gauss: bool = False


@dataclass(frozen=True)
class Recruit:
    """`source` means nothing to the rules: the caller finds its design or its unit by it."""

    design: str
    profile: Profile
    source: str = ""


@dataclass(frozen=True)
class Piece:
    key: int
    side: int
    name: str
    recruit: Recruit
    damage: Damage = Damage.NONE
    gone: bool = False
    # The key that it had on the side that it was stolen from.
    was: int | None = None

    @property
    def profile(self) -> Profile:
        return self.recruit.profile

    @property
    def fit(self) -> bool:
        return not self.gone and self.damage not in OUT_OF_ACTION


@dataclass(frozen=True)
class Order:
    role: Role
    site: Site | None = None


INACTIVE = Order(Role.INACTIVE)


@dataclass(frozen=True)
class Post:
    """Where a unit is this turn. It pays for `distance` if its role travels, or if it was `recalled` to its base.
    `seen_as` is where the enemy last saw a unit that has slipped away since."""

    role: Role
    site: Site | None = None
    distance: int = 0
    first: Order | None = None
    shown: bool = False
    fought: bool = False
    exit: Exit = Exit.STAYED
    recalled: bool = False
    seen_as: Order | None = None


@dataclass(frozen=True)
class Objective:
    distance: int
    value: int
    aim: Aim


@dataclass(frozen=True)
class Verdict:
    """Who won a fight or a site; None is a draw. `tally` is each side's hexes, or the points that it carried off."""

    winner: int | None
    tally: tuple[int, ...] = ()


@dataclass(frozen=True)
class Ground:
    """The side `edge_by` chooses its home `edge`. Of the `sheets`, each side names up to its `picks`, as `maps`."""

    edge_by: int | None = None
    sheets: int = 0
    picks: tuple[int, ...] = (0, 0)
    edge: Edge | None = None
    maps: tuple[tuple[str, ...], ...] = ((), ())


@dataclass(frozen=True)
class Fight:
    """`attacker` raids or pursues. `offers` holds the results that the sides have proposed."""

    number: int
    clash: Clash
    site: Site
    pieces: tuple[int, ...]
    briefing: tuple[str, ...]
    workings: tuple[Worked, ...] = ()
    attacker: int | None = None
    offers: Mapping[int, Verdict] = field(default_factory=dict)
    verdict: Verdict | None = None
    ground: Ground = Ground()


@dataclass(frozen=True)
class Question:
    """About the other side's units in `role`: at least `least` units or tons, or one `piece`. Or in free `words`."""

    asker: int
    role: Role = Role.MAIN_BODY
    about: str = "words"
    least: int = 0
    piece: int | None = None
    words: str = ""


@dataclass(frozen=True)
class Note:
    """A line of the turn's story. Everyone may read it."""

    text: str
    site: Site | None = None
    workings: tuple[Worked, ...] = ()


@dataclass(frozen=True)
class Payment:
    side: int
    amount: int
    label: str


@dataclass(frozen=True)
class Turn:
    """What is wiped between two turns."""

    objectives: Mapping[Site, Objective] = field(default_factory=dict)
    posts: Mapping[int, Post] = field(default_factory=dict)
    site: Site | None = None
    fights: tuple[Fight, ...] = ()
    # For each site that is decided, the objective points of each side, or the loot that it may take.
    results: Mapping[Site, Verdict] = field(default_factory=dict)
    questions: tuple[int, ...] = (0, 0)
    question: Question | None = None
    # The sides that have yet to be offered a pursuit at this site, and the units that one has just sent.
    chasers: tuple[int, ...] = ()
    pursuers: tuple[int, ...] = ()
    # The points that each side has stolen.
    stolen: tuple[int, ...] = (0, 0)
    log: tuple[Note, ...] = ()


@dataclass(frozen=True)
class Game:
    """`purses` are public, and move only by `payments`. What sealed orders cost is paid at the end of the turn."""

    settings: Settings
    names: tuple[str, ...]
    stage: Stage = Stage.MUSTER
    waiting: tuple[int, ...] = SIDES
    number: int = 1
    lists: Mapping[int, tuple[Recruit, ...]] = field(default_factory=dict)
    pieces: Mapping[int, Piece] = field(default_factory=dict)
    incomes: tuple[int, ...] = (0, 0)
    paid_for: int = 0
    purses: tuple[int, ...] = (0, 0)
    scores: tuple[int, ...] = (0, 0)
    # The scores at the end of each turn.
    history: tuple[tuple[int, ...], ...] = ()
    last_orders: Mapping[int, Order] = field(default_factory=dict)
    turn: Turn = field(default_factory=Turn)
    fights: int = 0
    winner: int | None = None
    # For the caller to take after each move: the ledger's lines, and a turn that has just ended.
    payments: tuple[Payment, ...] = ()
    ended: "Game | None" = None

    @property
    def fast(self) -> bool:
        return self.settings.way == Way.FAST

    @property
    def moment(self) -> str:
        """Names the step, so that a stale form can be told from a fresh one."""
        return f"{self.number}-{self.turn.site or ''}-{self.stage}"

    @property
    def open_fights(self) -> list[Fight]:
        return [fight for fight in self.turn.fights if fight.verdict is None]

    def army(self, side: int) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.side == side and not piece.gone]

    def here(self, side: int, *roles: Role, shown: bool | None = None) -> list[Piece]:
        """The side's units in these roles at the site in play."""
        site = self.turn.site
        posted = (
            self.pieces[key]
            for key, post in self.turn.posts.items()
            if post.site == site and post.role in roles and shown in (None, post.shown)
        )
        return [piece for piece in posted if piece.side == side and not piece.gone]

    def post(self, piece: Piece) -> Post:
        return self.turn.posts[piece.key]

    def name_of(self, site: Site) -> str:
        return f"the base of {self.names[BASES.index(site)]}" if site in BASES else site.title()

    def at(self, stage: Stage, waiting: Iterable[int] = ()) -> Self:
        return replace(self, stage=stage, waiting=tuple(waiting))

    def done(self, side: int) -> Self:
        return replace(self, waiting=tuple(each for each in self.waiting if each != side))

    def with_turn(self, **changes: Any) -> Self:
        return replace(self, turn=replace(self.turn, **changes))

    def with_fight(self, fight: Fight) -> Self:
        return self.with_turn(fights=tuple(fight if each.number == fight.number else each for each in self.turn.fights))

    def posting(self, pieces: Iterable[Piece], **changes: Any) -> Self:
        posts = self.turn.posts
        return self.with_turn(posts={**posts, **{each.key: replace(posts[each.key], **changes) for each in pieces}})

    def marking(self, pieces: Iterable[Piece], **changes: Any) -> Self:
        marked = {each.key: replace(self.pieces[each.key], **changes) for each in pieces}
        return replace(self, pieces={**self.pieces, **marked})

    def say(self, text: str, *workings: Worked) -> Self:
        note = Note(text, self.turn.site, workings)
        return self.with_turn(log=(*self.turn.log, note))

    def pay(self, side: int, amount: int, label: str) -> Self:
        """Into the side's purse, or out of it as far as it goes."""
        if not (amount := max(amount, -self.purses[side])):
            return self
        purses = changed(self.purses, side, self.purses[side] + amount)
        return replace(self, purses=purses, payments=(*self.payments, Payment(side, amount, label)))


def changed(pair: tuple[T, ...], side: int, value: T) -> tuple[T, ...]:
    return tuple(value if each == side else pair[each] for each in SIDES)


def ahead(totals: Iterable[Fraction | int]) -> int | None:
    first, second = totals
    return None if first == second else int(second > first)
