"""The map, the chart, the lists of units and the story of a turn. Each is drawn from a game as its viewer knows it."""

from dataclasses import dataclass
from itertools import groupby

from campaigns.core.insignia import EMBLEMS
from campaigns.core.models import Force
from rules.names import listed
from rules.strategic.accounts import winnings
from rules.strategic.costs import REAR, Role
from rules.strategic.fights import AIMS
from rules.strategic.state import BASES, OBJECTIVES, SIDES, Game, Note, Order, Piece, Post, Site, Stage

ROLES = {
    Role.SCOUT: "Scout",
    Role.MAIN_BODY: "Main body",
    Role.REAR_GUARD: "Rear guard",
    Role.RESERVE: "Reserve",
    Role.INACTIVE: "Inactive",
    Role.RAID: "Raid",
    Role.SUPPORT: "Support",
}
DUTIES = {
    Role.SCOUT: "Arrives first. Scouts that get past the enemy's make it reveal units, and win an empty site at once.",
    Role.MAIN_BODY: "Fights for the objective.",
    Role.REAR_GUARD: "Waits behind it, and pays no travel unless it joins in. It covers a retreat, and can be raided.",
    Role.RESERVE: "Stays at the base, and defends it for nothing if you call on it.",
    Role.INACTIVE: "Stays at the base, shut down. Whoever takes the base can loot it.",
}
GROUPS = (
    ("▲", "scouting", (Role.SCOUT,)),
    ("■", "in the main body", (Role.MAIN_BODY, Role.RAID)),
    ("●", "in the rear", REAR),
)
STEPS = {
    "Scouts": (Stage.ALARM, Stage.SKIRMISH, Stage.ADVANCE),
    "Reveal": (Stage.REVEAL,),
    "Questions": (Stage.QUESTIONS, Stage.ANSWER),
    "Commit": (Stage.COMMIT,),
    "Battle": (Stage.BATTLE,),
    "Pursuit": (Stage.PURSUE, Stage.PURSUIT),
}
CHART_LEFT, CHART_WIDTH, CHART_BOTTOM, CHART_HEIGHT = 44, 264, 120, 110
COOL_COLORS = ("sky", "teal", "indigo", "violet", "steel")


@dataclass(frozen=True)
class SideInsignia:
    color: str
    emblem: str


def insignia_of_sides(first: Force, second: Force) -> dict[int, SideInsignia]:
    """What each side wears. Where both chose the same color or emblem, the second gives way."""
    color, emblem = second.color, second.emblem
    if color == first.color:
        color = "amber" if color in COOL_COLORS else "sky"
    if emblem == first.emblem:
        emblem = next(each for each in EMBLEMS if each != first.emblem)
    return {0: SideInsignia(first.color, first.emblem), 1: SideInsignia(color, emblem)}


def score(game: Game, side: int) -> int:
    """With what the turn under way has won so far."""
    return game.scores[side] + (0 if game.stage == Stage.OVER else winnings(game, side))


def place_name(site: Site, side: int) -> str:
    """As the side would say it in its orders."""
    return site.title() if site in OBJECTIVES else "Base defense" if site == BASES[side] else "Base attack"


def order_name(order: Order | Post, side: int) -> str:
    return f"{place_name(order.site, side)}, {ROLES[order.role].lower()}" if order.site else ROLES[order.role]


@dataclass(frozen=True)
class Presence:
    side: int
    marks: str
    words: str


@dataclass(frozen=True)
class Marker:
    """A site on the map. `forces` has the far side first."""

    name: str
    x: int
    y: int
    forces: list[Presence]
    lines: list[str]
    current: bool
    decided: bool
    winner: int | None
    distance: int = 0
    owner: int | None = None

    @property
    def words(self) -> str:
        return ". ".join([self.name, *self.lines, *(each.words for each in self.forces)])


def _presence(game: Game, site: Site, side: int, *, whole: bool) -> Presence:
    """It counts those who were there, including any who were lost."""
    roles = [post.role for key, post in game.turn.posts.items() if (post.site, game.pieces[key].side) == (site, side)]
    counts = [(mark, words, n) for mark, words, group in GROUPS if (n := sum(role in group for role in roles))]
    marks = " ".join([*(f"{mark}{n}" for mark, _, n in counts), *["?"] * (not whole)])
    text = listed(f"{n} {words}" for _, words, n in counts) or ("nobody" if whole else "nobody seen")
    return Presence(side, marks or "–", f"{game.names[side]}: {text}")


def _shares(far: int, near: int) -> str:
    """The arrows point at the base of the side that got them."""
    return " ".join([f"↑{far}"] * bool(far) + [f"↓{near}"] * bool(near)) + " won" if far or near else "Nothing won"


def markers(game: Game, viewer: int | None, *, revealed: bool) -> list[Marker]:
    """The viewer's base is at the bottom."""
    near, found = viewer or 0, []
    for site in (BASES[1 - near], *game.turn.objectives, BASES[near]):
        result = game.turn.results.get(site)
        forces = [_presence(game, site, side, whole=revealed or side == viewer) for side in (1 - near, near)]
        state = (game.turn.site == site, result is not None, result.winner if result else None)
        if objective := game.turn.objectives.get(site):
            lines = [AIMS[objective.aim], f"{objective.value} points"]
            if result:
                lines[1] = _shares(result.tally[1 - near], result.tally[near])
            x = 60 + 120 * OBJECTIVES.index(site)
            found.append(Marker(site.title(), x, 165, forces, lines, *state, distance=objective.distance))
        else:
            owner = BASES.index(site)
            lines = ["Base"] if not result else ["Base, looted" if any(result.tally) else "Base, held"]
            found.append(
                Marker(game.names[owner], 180, 302 if owner == near else 28, forces, lines, *state, owner=owner)
            )
    return found


@dataclass(frozen=True)
class Chart:
    """Objective points by turn. Each side's line has a point for the start, and one for each turn."""

    top: int
    lines: list[list[tuple[int, int]]]
    ticks: list[tuple[int, int]]
    rows: list[tuple[int, tuple[int, ...], tuple[int, ...]]]


def chart(game: Game) -> Chart | None:
    if not game.history:
        return None
    totals, turns = [(0, 0), *game.history], max(game.settings.turns, len(game.history))
    top = max(-(-max(map(max, totals)) // 100) * 100, 100)
    xs = [CHART_LEFT + CHART_WIDTH * turn // turns for turn in range(turns + 1)]
    lines = [
        [(xs[turn], CHART_BOTTOM - CHART_HEIGHT * total[side] // top) for turn, total in enumerate(totals)]
        for side in SIDES
    ]
    rows = [
        (turn, tuple(total[side] - totals[turn - 1][side] for side in SIDES), total)
        for turn, total in enumerate(game.history, 1)
    ]
    return Chart(top, lines, [(xs[turn], turn) for turn in range(1, turns + 1, 1 + turns // 13)], rows)


def story(game: Game) -> list[tuple[str, list[Note]]]:
    """The turn's notes, site by site."""
    parts = [(site, list(notes)) for site, notes in groupby(game.turn.log, key=lambda note: note.site)]
    closed = game.stage in (Stage.LOOT, Stage.REFIT, Stage.OVER)
    titles = {len(parts) - 1: "The end of the turn" if closed else "Between sites", 0: "The start of the turn"}
    return [
        (f"At {game.name_of(site)}" if site else titles.get(place, "Between sites"), notes)
        for place, (site, notes) in enumerate(parts)
    ]


@dataclass(frozen=True)
class Listing:
    piece: Piece
    orders: str
    later: str


def listing(game: Game, side: int) -> list[Listing]:
    """The side's units with their orders, and what became of those, as far as they are known."""
    rows = []
    for piece in game.pieces.values():
        post = game.turn.posts.get(piece.key)
        if piece.side == side and (post or not piece.gone):
            now = order_name(post, side) if post else ""
            first = order_name(post.first, side) if post and post.first else now
            rows.append(Listing(piece, first, now if now != first else ""))
    return rows


def steps(game: Game) -> list[tuple[str, bool]]:
    return [(name, game.stage in stages) for name, stages in STEPS.items()] if game.turn.site else []
