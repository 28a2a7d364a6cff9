"""Random players. Each chooses from what its side may know, and now and then tries something that is not allowed."""

from fractions import Fraction

from rules.strategic import ending, fights, flow, moves
from rules.strategic.costs import DEPLOYED, Profile, Role
from rules.strategic.state import FIGHTING, Aim, Clash, Exit, Order, Question, Recruit, Site, Stage
from rules.units import Damage


def recruit(name="Unit", production=100, ready=40, active=10, repair=30, walk=4, tons=50, **gear):
    return Recruit(name, Profile(production, ready, active, repair, walk, tons, **gear))


SHELF = (
    recruit("Light", 70, 20, 4, 15, 8, 20),
    recruit("Probe", 90, 45, 8, 55, 6, 35, probe=4, ecm=6),
    recruit("Raven", 60, 36, 3, 29, 5, 35, suite=True),
    recruit("Radio", 80, 30, 6, 30, 6, 40, comms_tons=Fraction(5, 2), sensor_tons=Fraction(1, 2)),
    recruit("Medium", 140, 60, 12, 40, 4, 50),
    recruit("Assault", 230, 95, 25, 96, 3, 100),
)


def some(luck, pieces, chance=0.5):
    return [piece.key for piece in pieces if luck.random() < chance]


def _orders(game, side, luck):
    sites, busy, orders = luck.sample(list(Site), luck.randint(1, 3)), luck.random(), {}
    if luck.random() < 0.7:
        sites += [Site.ALPHA] * 2
    for piece in game.army(side):
        if piece.fit and luck.random() < busy + 0.2:
            orders[piece.key] = Order(luck.choice([*DEPLOYED, Role.MAIN_BODY]), luck.choice(sites))
        else:
            orders[piece.key] = Order(luck.choice([Role.RESERVE, Role.INACTIVE, Role.INACTIVE]))
    return orders


def _question(game, side, luck):
    about = luck.choice(["units", "tons", "piece", "words", "words", None])
    piece = luck.choice([each.key for each in game.army(1 - side)] or [None])
    role = luck.choice([Role.MAIN_BODY, Role.REAR_GUARD])
    return about and Question(side, role, about, luck.randint(1, 99), piece, "Any Atlases?")


def result_of(game, fight, luck):
    pieces = [game.pieces[key] for key in fight.pieces]
    exits = {Clash.SCOUTS: list(Exit)[:3], Clash.MAIN: list(Exit)}.get(fight.clash, [Exit.STAYED])
    most = game.turn.objectives[fight.site].value // 2 if fights.aim_of(game, fight) == Aim.GRAB else 2
    return fights.Result(
        holder=luck.choice([0, 1, None]),
        tally=(luck.randint(0, most), luck.randint(0, most)),
        damage={each.key: luck.choice(list(Damage)[2:]) for each in pieces if luck.random() < 0.3},
        exits={each.key: luck.choice(exits) for each in pieces},
    )


def choose(game, side, luck, *, shelf=SHELF, spoils=None):
    """The name of a move, and its arguments."""
    if game.stage in FIGHTING:
        fight = luck.choice(game.open_fights)
        return luck.choice(
            [
                ("concede_fight", {"number": fight.number}),
                ("offer_result", {"number": fight.number, "winner": luck.choice([0, 1, None])}),
                *[("report", {"fight": fight, "result": result_of(game, fight, luck)})] * 2,
            ]
        )
    hidden = game.here(side, *flow.BODY, shown=False)
    return {
        Stage.MUSTER: lambda: ("muster", {"recruits": luck.choices(shelf, k=luck.randint(0, 12))}),
        Stage.ROLL: lambda: ("begin_turn", {}),
        Stage.ORDERS: lambda: ("give_orders", {"orders": _orders(game, side, luck)}),
        Stage.CHOOSE: lambda: ("go_to", {"site": luck.choice(moves.sites_left(game) or [None])}),
        Stage.ALARM: lambda: ("reinforce", {"keys": some(luck, moves.reinforcements(game, side), 0.3)}),
        Stage.ADVANCE: lambda: ("send_scouts", {"advancing": some(luck, game.here(side, Role.SCOUT), 0.8)}),
        Stage.REVEAL: lambda: ("reveal", {"keys": some(luck, hidden, luck.random() + 0.3)}),
        Stage.QUESTIONS: lambda: ("ask", {"question": _question(game, side, luck)}),
        Stage.ANSWER: lambda: ("answer", {"yes": luck.choice([True, False, None])}),
        Stage.COMMIT: lambda: (
            "commit",
            {"roles": {k: luck.choice(moves.COMMITMENTS) for k in some(luck, hidden, 0.4)}},
        ),
        Stage.PURSUE: lambda: ("pursue", {"keys": some(luck, fights.chase(game, side)[0], 0.7)}),
        Stage.LOOT: lambda: (
            "loot",
            {
                "steal": some(luck, spoils[0], 0.2),
                "destroy": some(luck, spoils[0], 0.1),
                "points": luck.choice([0, 10]),
            },
        ),
        Stage.REFIT: lambda: (
            "refit",
            {
                "repairs": some(luck, ending.repairable(game, side)),
                "recruits": luck.choices(shelf, k=luck.randint(0, 1)),
            },
        ),
    }[game.stage]()


def apply(rules, game, side, name, arguments):
    if name == "report":
        return fights.report(rules, game, **arguments)
    return (getattr(moves, name, None) or getattr(ending, name))(rules, game, side, **arguments)
