"""What a side owes, has left, and has won in the turn under way."""

import math
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from rules.names import count, listed
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.strategic.costs import POINTS, Charge, Profile, Role, orders_cost
from rules.strategic.state import BASES, MOST_PIECES, OBJECTIVES, Game, Piece, Recruit, Site
from rules.units import Damage
from rules.working import Worked


def distance_to(rules: Ruleset, game: Game, side: int, site: Site) -> int:
    if site not in BASES:
        return game.turn.objectives[site].distance
    if site == BASES[side]:
        return 0
    highest = max(objective.distance for objective in game.turn.objectives.values())
    if game.fast:
        return highest + int(rules["strategic.fast.base_distance_extra"])
    return math.ceil(highest * rules["strategic.bean_counting.base_distance_factor"].value)


def bill(game: Game, side: int) -> tuple[Worked, Worked]:
    posted = ((game.pieces[key], post) for key, post in game.turn.posts.items())
    charges = (
        Charge(Role.MAIN_BODY if post.recalled else post.role, piece.profile.ready, piece.profile.active, post.distance)
        for piece, post in posted
        if piece.side == side
    )
    return orders_cost(game.settings.way, charges)


def left(game: Game, side: int) -> Worked:
    """The purse, less what the side's orders cost as they stand. This is as secret as they are."""
    worked = Worked("Left to spend", POINTS).plus("In the purse", game.purses[side])
    if game.incomes[side] < 0:
        worked = worked.plus("The token", game.incomes[side])
    for part in bill(game, side):
        worked = worked.plus(part.title, -part.value)
    return worked


def require_affordable(game: Game, side: int, *, before: Game | None = None) -> Game:
    """A side may always do nothing: leave every unit inactive, or owe no more than it did `before`."""
    short = -left(game, side).whole
    if short <= 0 or (before and short <= -left(before, side).whole):
        return game
    if not before and all(game.post(piece).role == Role.INACTIVE for piece in game.army(side)):
        return game
    advice = "Send fewer units forward." if before else "Leave more units inactive, or send fewer of them far."
    raise Refusal(f"That is {count(short, 'point')} more than {game.names[side]} has. {advice}")


def winnings(game: Game, side: int) -> int:
    return sum(result.tally[side] for site, result in game.turn.results.items() if site in OBJECTIVES)


def won(game: Game, side: int) -> Worked:
    """The side's `winnings`, site by site."""
    worked = Worked("Objective points won", POINTS)
    for site, result in game.turn.results.items():
        if site in OBJECTIVES and result.tally[side]:
            worked = worked.plus(game.name_of(site), result.tally[side])
    return worked


def after_the_turn(game: Game, side: int) -> int:
    """The points that the side is left with once its orders are paid, before any loot."""
    return max(left(game, side).whole, 0) + winnings(game, side)


def replacement_factor(rules: Ruleset, game: Game) -> Fraction:
    return game.settings.replacement or rules[f"strategic.{game.settings.way}.replacement"].value


def price_of(rules: Ruleset, game: Game, profile: Profile) -> int:
    return math.ceil(profile.production * replacement_factor(rules, game))


def enlist(game: Game, side: int, recruit: Recruit, *, damage: Damage = Damage.NONE, was: int | None = None) -> Game:
    """Each unit's name carries its key, so that two of a design can be told apart."""
    if len(game.army(side)) >= MOST_PIECES:
        raise Refusal(f"A side holds {MOST_PIECES} units at most.")
    key = len(game.pieces) + 1
    piece = Piece(key, side, f"{recruit.design} #{key}", recruit, damage, was=was)
    return replace(game, pieces={**game.pieces, piece.key: piece})


def named(pieces: Iterable[Piece]) -> str:
    return listed(piece.name for piece in pieces)
