"""What a side does when it is passed over: as little as the rules allow."""

from contextlib import suppress

from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.strategic import ending, flow, moves, scouting
from rules.strategic.costs import REAR, Role
from rules.strategic.state import FIGHTING, Game, Order, Stage

DEFAULTS = {
    Stage.MUSTER: "It never took the field, so the game is void.",
    Stage.ROLL: "The turn begins.",
    Stage.ORDERS: "Its units stay at home.",
    Stage.CHOOSE: "Play goes on to the next site.",
    Stage.ALARM: "It calls no reinforcements.",
    Stage.ADVANCE: "Its scouts advance.",
    Stage.REVEAL: "It reveals its fastest units.",
    Stage.QUESTIONS: "It asks nothing more.",
    Stage.ANSWER: "It gives no answer.",
    Stage.COMMIT: "Its orders stand.",
    Stage.PURSUE: "It does not pursue.",
    Stage.LOOT: "It takes what points it can.",
    Stage.REFIT: "It pays for no repairs, and buys nothing.",
    **dict.fromkeys(FIGHTING, "It concedes the fight."),
}


def least_to_reveal(rules: Ruleset, game: Game, side: int) -> list[int]:
    """Few units that will do, the main body's first."""
    hidden, short, keys = game.here(side, *flow.BODY, shown=False), flow.shortfall(rules, game, side), []
    for piece in sorted(hidden, key=lambda p: (game.post(p).role in REAR, -scouting.cover_of(rules, p.profile))):
        if short > 0:
            keys.append(piece.key)
            short -= scouting.cover_of(rules, piece.profile)
    return keys


def _stay_home(rules: Ruleset, game: Game, side: int) -> Game:
    if game.fast:
        with suppress(Refusal):
            return moves.give_orders(rules, game, side, {piece.key: Order(Role.RESERVE) for piece in game.army(side)})
    return moves.give_orders(rules, game, side, {})


def _take_points(rules: Ruleset, game: Game, side: int) -> Game:
    return ending.loot(rules, game, side, points=min(ending.loot_allowed(game, side), ending.spoils(game, side)[1]))


def pass_over(rules: Ruleset, game: Game, side: int) -> Game:
    """This reads the side's secrets, so it must not be previewed. A muster has no default."""
    if side not in game.waiting or game.stage == Stage.MUSTER:
        raise moves.OutOfTurn(f"The game is not waiting for {game.names[side]}.")
    if game.stage in FIGHTING:
        for fight in game.open_fights:
            game = moves.concede_fight(rules, game, side, fight.number)
        return game
    return {
        Stage.ROLL: lambda: moves.begin_turn(rules, game, side),
        Stage.ORDERS: lambda: _stay_home(rules, game, side),
        Stage.CHOOSE: lambda: moves.go_to(rules, game, side, next(iter(moves.sites_left(game)), None)),
        Stage.ALARM: lambda: moves.reinforce(rules, game, side, ()),
        Stage.ADVANCE: lambda: moves.send_scouts(rules, game, side, [p.key for p in game.here(side, Role.SCOUT)]),
        Stage.REVEAL: lambda: moves.reveal(rules, game, side, least_to_reveal(rules, game, side)),
        Stage.QUESTIONS: lambda: moves.ask(rules, game, side, None),
        Stage.ANSWER: lambda: moves.answer(rules, game, side, None),
        Stage.COMMIT: lambda: moves.commit(rules, game, side, {}),
        Stage.PURSUE: lambda: moves.pursue(rules, game, side, ()),
        Stage.LOOT: lambda: _take_points(rules, game, side),
        Stage.REFIT: lambda: ending.refit(rules, game, side),
    }[game.stage]()
