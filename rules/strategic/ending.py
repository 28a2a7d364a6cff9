"""The end of a turn, and of the game."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from rules.names import count, listed
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.strategic import accounts
from rules.strategic.accounts import named
from rules.strategic.costs import POINTS, Role
from rules.strategic.moves import OutOfTurn, picked, taking
from rules.strategic.state import BASES, SIDES, UNDER_ORDERS, Game, Piece, Recruit, Stage, Turn, ahead, changed
from rules.units import Damage
from rules.working import Worked, number, signed


def _in_role(game: Game, side: int, role: Role) -> list[Piece]:
    return [piece for piece in game.army(side) if (post := game.turn.posts.get(piece.key)) and post.role == role]


def spoils(game: Game, side: int) -> tuple[list[Piece], int]:
    """The units and the points that the side finds in the enemy's base."""
    return _in_role(game, 1 - side, Role.INACTIVE), 0 if game.fast else accounts.after_the_turn(game, 1 - side)


def loot_allowed(game: Game, side: int) -> int:
    return game.turn.results[BASES[1 - side]].tally[side]


def loot(
    rules: Ruleset, game: Game, side: int, steal: Collection[int] = (), destroy: Collection[int] = (), points: int = 0
) -> Game:
    game = taking(game, side, Stage.LOOT)
    units, there = spoils(game, side)
    stolen, taken = picked(steal, units), picked([*steal, *destroy], units)
    if not 0 <= points <= there:
        raise Refusal(f"The base holds {count(there, 'point')} to take.", field="points")
    worth = Worked("Loot", POINTS)
    for label, amount in [*((piece.name, piece.profile.production) for piece in taken), ("Points", points)]:
        worth = worth.plus(label, amount) if amount else worth
    if worth.value > (most := loot_allowed(game, side)):
        raise Refusal(f"That is worth {worth.whole:,}, and {game.names[side]} may take {most:,}.")
    game = game.marking(taken, gone=True).with_turn(stolen=changed(game.turn.stolen, side, points))
    for piece in stolen:
        game = accounts.enlist(game, side, piece.recruit, damage=piece.damage, was=piece.key)
    burned = [piece for piece in taken if piece not in stolen]
    parts = [f"{verb} {named(units)}" for verb, units in (("steals", stolen), ("destroys", burned)) if units]
    parts += [f"takes {count(points, 'point')}"] * bool(points)
    return game.say(f"{game.names[side]} {listed(parts) or 'takes no loot'}.", *[worth] * bool(parts))


def repairable(game: Game, side: int) -> list[Piece]:
    """The Bean Counting Way repairs inactive units, for a price. The Fast Way repairs reserves, free."""
    resting = _in_role(game, side, Role.RESERVE if game.fast else Role.INACTIVE)
    return [piece for piece in resting if piece.damage != Damage.NONE]


def _pay_for_the_turn(game: Game, side: int) -> Game:
    turn, (readying, travel) = f"turn {game.number}", accounts.bill(game, side)
    upkeep = [(-readying.whole, readying.title), (-travel.whole, travel.title), (min(game.incomes[side], 0), "Token")]
    loot = [(-game.turn.stolen[1 - side], "Lost to looters"), (game.turn.stolen[side], "Loot")]
    # Earnings come first, so that the purse can meet the rest.
    for amount, label in [*sorted(upkeep, reverse=True), (accounts.winnings(game, side), "Objective points"), *loot]:
        game = game.pay(side, amount, f"{label}, {turn}")
    return game


def to_spend(game: Game, side: int) -> int:
    """On repairs and purchases. In the Fast Way only this turn's objective points buy units."""
    return accounts.winnings(game, side) if game.fast else _pay_for_the_turn(game, side).purses[side]


def refit(
    rules: Ruleset, game: Game, side: int, repairs: Collection[int] = (), recruits: Sequence[Recruit] = ()
) -> Game:
    """The side pays for its turn, and repairs and buys. The second to do so ends the turn."""
    game = taking(game, side, Stage.REFIT)
    mended = repairable(game, side) if game.fast else picked(repairs, repairable(game, side))
    mending, buying = Worked("Repairs", POINTS), Worked("Purchases", POINTS)
    for piece in mended:
        mending = mending.plus(piece.name, 0 if game.fast else piece.profile.repair)
    for each in recruits:
        label = f"{each.design}: {each.profile.production} × {number(accounts.replacement_factor(rules, game))}"
        buying = buying.plus(label, accounts.price_of(rules, game, each.profile))
    funds, cost = to_spend(game, side), mending.whole + buying.whole
    if cost > funds:
        whence = " from this turn's objectives" if game.fast else ""
        raise Refusal(f"That takes {count(cost, 'point')}, and {game.names[side]} has {funds:,}{whence}.")
    game = _pay_for_the_turn(game, side).marking(mended, damage=Damage.NONE)
    for part in (mending, buying):
        game = game.pay(side, -part.whole, f"{part.title}, turn {game.number}")
    if game.fast:
        game = game.pay(side, cost - funds, f"Objective points not spent, turn {game.number}")
    for recruit in recruits:
        game = accounts.enlist(game, side, recruit)
    parts = [f"repairs {named(mended)}"] * bool(mended) + [f"buys {listed(r.design for r in recruits)}"] * bool(
        recruits
    )
    game = game.say(
        f"{game.names[side]} {listed([*parts, f'ends the turn with {game.purses[side]:,} points'])}.",
        *(part for part in (mending, buying) if part.steps),
    )
    return game if game.waiting else _end_turn(game)


def _scored(game: Game) -> Game:
    scores = tuple(game.scores[side] + accounts.winnings(game, side) for side in SIDES)
    return replace(game, scores=scores, history=(*game.history, scores))


def _end_turn(game: Game) -> Game:
    game = _scored(game)
    if beaten := [game.names[side] for side in SIDES if not game.army(side)]:
        return finish(game, f"{listed(beaten)} {'have' if beaten[1:] else 'has'} no units left")
    if game.number >= game.settings.turns:
        return finish(game, "That was the last turn")
    orders = {key: post.first for key, post in game.turn.posts.items() if post.first}
    fresh = replace(game, number=game.number + 1, turn=Turn(), last_orders=orders, ended=replace(game, payments=()))
    return fresh.at(Stage.ROLL, SIDES)


def finish(game: Game, why: str, conceded_by: int | None = None) -> Game:
    winner = ahead(game.scores) if conceded_by is None else 1 - conceded_by
    result = "The game is a draw" if winner is None else f"{game.names[winner]} wins"
    fought = tuple(fight for fight in game.turn.fights if fight.verdict)
    game = game.with_turn(site=None, fights=fought, question=None)
    own, other = game.scores[winner or 0], game.scores[1 - (winner or 0)]
    game = game.say(f"{why}. {result}, at {own:,} objective points to {other:,}.")
    for side in SIDES:
        game = game.pay(side, -game.purses[side], "The game is over")
    return replace(game, winner=winner, lists={}).at(Stage.OVER)


def _require_on(game: Game) -> None:
    if game.stage == Stage.OVER:
        raise OutOfTurn("The game is over.")


def concede(rules: Ruleset, game: Game, side: int) -> Game:
    """The side loses, whatever its points. Those won so far this turn still go on the record."""
    _require_on(game)
    game = _scored(game) if game.turn.objectives else game
    return finish(game, f"{game.names[side]} concedes", side)


def void_turn(game: Game) -> Game:
    """The turn starts over, with new objectives. Nothing is paid or won for it, but damage and losses stand."""
    if game.stage not in UNDER_ORDERS:
        raise OutOfTurn("Only a turn whose orders are under way can be voided.")
    fresh = replace(game, turn=Turn()).at(Stage.ROLL, SIDES)
    return fresh.say(f"Turn {game.number} was voided, and starts over. Damage and losses stand.")


def correct(game: Game, side: int, *, points: int, score: int, reason: str) -> Game:
    """The GM's word on a purse or a score."""
    _require_on(game)
    if game.purses[side] + points < 0 or game.scores[side] + score < 0:
        raise Refusal(f"{game.names[side]} has {game.purses[side]:,} points, and a score of {game.scores[side]:,}.")
    parts = [f"{signed(amount)} {what}" for amount, what in ((points, "points"), (score, "to its score")) if amount]
    if not parts:
        raise Refusal("Nothing has changed.")
    game = replace(game.pay(side, points, reason), scores=changed(game.scores, side, game.scores[side] + score))
    return game.say(f"The GM gives {game.names[side]} {listed(parts)}.")
