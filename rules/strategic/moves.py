"""What a side may choose, from its muster to the last pursuit of a turn.

A move reads only what its side may know, and rolls no dice, so it can be previewed. `flow.proceed` goes on from it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from rules.names import count
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.strategic import fights, flow, ground
from rules.strategic.accounts import distance_to, named, require_affordable
from rules.strategic.costs import DEPLOYED, ORDERED, REAR, Role
from rules.strategic.questions import ABOUT, wording
from rules.strategic.state import (
    BASES,
    INACTIVE,
    MOST_PIECES,
    OBJECTIVES,
    Edge,
    Exit,
    Fight,
    Game,
    Order,
    Piece,
    Post,
    Question,
    Recruit,
    Site,
    Stage,
    Verdict,
    changed,
)

COMMITMENTS = (Role.MAIN_BODY, Role.RAID, Role.REAR_GUARD, Role.SUPPORT)
# Until the other side has sealed its own, a side may change these.
RESEALABLE = (Stage.MUSTER, Stage.ORDERS)


class OutOfTurn(Refusal):
    """The game is at another step, or waits for the other side."""


def may_move(game: Game, side: int) -> bool:
    return side in game.waiting or game.stage in RESEALABLE


def taking(game: Game, side: int, stage: Stage) -> Game:
    if game.stage != stage or not may_move(game, side):
        raise OutOfTurn("The game has moved on, and is not waiting for that.")
    return game.done(side)


def picked(keys: Iterable[int], offered: Iterable[Piece], *, field: str | None = None) -> list[Piece]:
    wanted = set(keys)
    pieces = [piece for piece in offered if piece.key in wanted]
    if len(pieces) < len(wanted):
        raise Refusal("One of those units is not among the choices.", field=field)
    return pieces


def muster(rules: Ruleset, game: Game, side: int, recruits: Sequence[Recruit]) -> Game:
    game = taking(game, side, Stage.MUSTER)
    if not recruits:
        raise Refusal("Choose at least one 'Mech.")
    if len(recruits) > MOST_PIECES:
        raise Refusal(f"A side holds {MOST_PIECES} units at most.")
    if (over := sum(each.profile.production for each in recruits) - game.settings.budget) > 0:
        raise Refusal(f"That is {count(over, 'production point')} over the {game.settings.budget:,} allowed.")
    return replace(game, lists={**game.lists, side: tuple(recruits)})


def begin_turn(rules: Ruleset, game: Game, side: int) -> Game:
    """Either side does it for both. A turn that was voided has had its income."""
    game = taking(game, side, Stage.ROLL).at(Stage.ROLL)
    if game.paid_for < game.number:
        for each, income in enumerate(game.incomes):
            game = game.pay(each, max(income, 0), f"{'Token' if game.fast else 'Income'}, turn {game.number}")
    return replace(game, paid_for=game.number)


def give_orders(rules: Ruleset, game: Game, side: int, orders: Mapping[int, Order]) -> Game:
    """A unit with no order is inactive."""
    game, posts = taking(game, side, Stage.ORDERS), dict(game.turn.posts)
    picked(orders, game.army(side))
    for piece in game.army(side):
        order = orders.get(piece.key, INACTIVE)
        if order.role not in ORDERED or (order.role in DEPLOYED) != (order.site is not None):
            raise Refusal(f"{piece.name} needs both a place and a role, or neither.")
        if order.site and not piece.fit:
            raise Refusal(f"{piece.name} is crippled, and cannot deploy until it is repaired.")
        distance = distance_to(rules, game, side, order.site) if order.site else 0
        posts[piece.key] = Post(order.role, order.site, distance, first=order)
    return require_affordable(game.with_turn(posts=dict(sorted(posts.items()))), side)


def sites_left(game: Game) -> list[Site]:
    return [site for site in OBJECTIVES if site not in game.turn.results]


def go_to(rules: Ruleset, game: Game, side: int, site: Site | None) -> Game:
    """Either side does it for both. After the objectives, None leads to any base attack, and then the turn's end."""
    game = taking(game, side, Stage.CHOOSE)
    if site not in sites_left(game) and (sites_left(game) or site is not None):
        raise Refusal("Choose one of the objectives that are left." if sites_left(game) else "No objective is left.")
    return game.with_turn(site=site).at(Stage.CHOOSE)


def reinforcements(game: Game, side: int) -> list[Piece]:
    """Reserves, inactive units, and the objectives' rear guards that have not fought."""
    posted = ((piece, game.post(piece)) for piece in game.army(side) if piece.fit)
    return [
        piece
        for piece, post in posted
        if post.site is None or (post.site in OBJECTIVES and post.role in REAR and not post.fought)
    ]


def reinforce(rules: Ruleset, game: Game, side: int, keys: Collection[int]) -> Game:
    """A recalled unit keeps the distance of its objective, which it now has to pay for."""
    game = before = taking(game, side, Stage.ALARM)
    for piece in picked(keys, reinforcements(game, side)):
        post = game.post(piece)
        seen = Order(post.role, post.site) if post.shown else None
        game = game.posting([piece], role=Role.MAIN_BODY, site=BASES[side], shown=False, recalled=True, seen_as=seen)
    return require_affordable(game, side, before=before)


def send_scouts(rules: Ruleset, game: Game, side: int, advancing: Collection[int]) -> Game:
    """Unopposed scouts advance, or fall back to the main body."""
    game, scouts = taking(game, side, Stage.ADVANCE), game.here(side, Role.SCOUT)
    forward = picked(advancing, scouts)
    back = [piece for piece in scouts if piece not in forward]
    game = game.posting(forward, exit=Exit.ADVANCED).posting(back, exit=Exit.FELL_BACK)
    return game.say(f"{'; '.join(fights.departures(game, scouts))}.")


def reveal(rules: Ruleset, game: Game, side: int, keys: Collection[int]) -> Game:
    game = taking(game, side, Stage.REVEAL)
    hidden = game.here(side, *flow.BODY, shown=False)
    chosen = picked(keys, hidden)
    kept = [game.post(piece).role for piece in hidden if piece not in chosen]
    if Role.MAIN_BODY in kept and any(game.post(piece).role in REAR for piece in chosen):
        raise Refusal("The rear guard is revealed only once the whole main body is.")
    game = flow.show(game, side, chosen)
    if kept and (short := flow.shortfall(rules, game, side)) > 0:
        raise Refusal(f"That is {count(short, 'point')} short. Reveal more.")
    return game


def ask(rules: Ruleset, game: Game, side: int, question: Question | None) -> Game:
    """None gives up the questions that are left."""
    game, left = taking(game, side, Stage.QUESTIONS), game.turn.questions
    if question is None:
        return game.with_turn(questions=changed(left, side, 0))
    if question.about not in ABOUT or question.role not in (Role.MAIN_BODY, Role.REAR_GUARD):
        raise Refusal("Ask about the main body or the rear guard.")
    if question.about == "piece":
        picked([question.piece or 0], game.army(1 - side), field="piece")
    if question.about == "words" and not question.words:
        raise Refusal("Write the question.", field="words")
    question = replace(question, asker=side, piece=question.piece if question.about == "piece" else None)
    return game.with_turn(question=question, questions=changed(left, side, left[side] - 1)).at(Stage.QUESTIONS)


def answer(rules: Ruleset, game: Game, side: int, yes: bool | None) -> Game:
    """A question that gets no answer is not used up."""
    game, question, left = taking(game, side, Stage.ANSWER), game.turn.question, game.turn.questions
    assert question
    text = {True: "Yes.", False: "No.", None: "No answer, so it may ask again."}[yes]
    game = game.say(f"{game.names[1 - side]} asks: {wording(game, question)} {text}")
    return game.with_turn(question=None, questions=changed(left, 1 - side, left[1 - side] + (yes is None)))


def commit(rules: Ruleset, game: Game, side: int, roles: Mapping[int, Role]) -> Game:
    """The second commitment, of unrevealed units. One that is not named keeps its role."""
    game = before = taking(game, side, Stage.COMMIT)
    for piece in picked(roles, game.here(side, *flow.BODY, shown=False)):
        if roles[piece.key] not in COMMITMENTS:
            raise Refusal(f"{piece.name} joins the main body, a raid or the rear guard.")
        game = game.posting([piece], role=roles[piece.key])
    return require_affordable(game, side, before=before)


def pursue(rules: Ruleset, game: Game, side: int, keys: Collection[int]) -> Game:
    game = taking(game, side, Stage.PURSUE)
    pursuers = picked(keys, fights.chase(game, side)[0])
    text = f"pursues with {named(pursuers)}" if pursuers else "does not pursue"
    return game.with_turn(pursuers=tuple(piece.key for piece in pursuers)).say(f"{game.names[side]} {text}.")


def open_fight(game: Game, number: int) -> Fight:
    if fight := next((each for each in game.open_fights if each.number == number), None):
        return fight
    raise OutOfTurn("That fight is over.")


def choose_ground(rules: Ruleset, game: Game, side: int, number: int, edge: Edge | None, maps: Sequence[str]) -> Game:
    """Nothing waits for it, and a side can change it while the fight is open."""
    fight = open_fight(game, number)
    chosen = ground.choose(game, fight, side, edge, maps)
    game = game.with_fight(replace(fight, ground=chosen))
    return game.say(f"{fights.title_of(game, fight)}: {game.names[side]} chose {ground.chosen_by(chosen, side)}.")


def concede_fight(rules: Ruleset, game: Game, side: int, number: int) -> Game:
    return fights.without_a_shot(game, open_fight(game, number), 1 - side, f"conceded by {game.names[side]}")


def offer_result(rules: Ruleset, game: Game, side: int, number: int, winner: int | None) -> Game:
    """It stands once both sides have offered the same."""
    fight, verdict = open_fight(game, number), Verdict(winner)
    result = "a draw" if winner is None else f"a win for {game.names[winner]}"
    if fight.offers.get(1 - side) == verdict:
        return fights.without_a_shot(game, fight, winner, f"both sides agree on {result}")
    game = game.with_fight(replace(fight, offers={**fight.offers, side: verdict}))
    return game.say(f"{fights.title_of(game, fight)}: {game.names[side]} proposes {result}.")
