"""Setting up each kind of fight, and scoring it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from rules.chaos.tracks import mapsheets
from rules.names import count
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.strategic.accounts import named
from rules.strategic.costs import REAR, Role
from rules.strategic.ground import shared_out
from rules.strategic.scouting import average_speed, comms_uses
from rules.strategic.state import SIDES, Aim, Clash, Exit, Fight, Game, Ground, Piece, Roll, Verdict, ahead, changed
from rules.units import Damage
from rules.working import Worked

AIMS = {
    Aim.STAND_UP: "Stand-up fight",
    Aim.TERRITORY: "Territory",
    Aim.GRAB: "Grab",
}
HOW_TO_WIN = {
    Aim.STAND_UP: "Destroy more units than you lose. One that powers down or leaves by a neutral edge counts as "
    "{strategic.turn.powered_down} of a unit.",
    Aim.TERRITORY: "At the end, have more hexes nearer to your ground units than to the enemy's.",
    Aim.GRAB: "The points lie in four equal lots in the middle. A 'Mech carries as many as its tons, and one without "
    "hands must be loaded by another. Each point of damage destroys a point. You keep what you carry off.",
    None: "The attacker loots the base if it holds the field at the end.",
}


@dataclass(frozen=True)
class Result:
    """What a report says. `holder` holds the field; `damage` is each unit's state after the fight."""

    holder: int | None = None
    tally: tuple[int, ...] = (0, 0)
    damage: Mapping[int, Damage] = field(default_factory=dict)
    gone: frozenset[int] = frozenset()
    exits: Mapping[int, Exit] = field(default_factory=dict)


def aim_of(game: Game, fight: Fight) -> Aim | None:
    objective = game.turn.objectives.get(fight.site)
    return objective.aim if objective and fight.clash == Clash.MAIN else None


def title_of(game: Game, fight: Fight) -> str:
    kind = {Clash.SCOUTS: "Scouts", Clash.MAIN: "Main battle", Clash.RAID: "Raid", Clash.PURSUIT: "Pursuit"}
    by = "" if fight.attacker is None else f" by {game.names[fight.attacker]}"
    return f"{kind[fight.clash]}{by} at {game.name_of(fight.site)}"


def _faster(game: Game, forces: Sequence[Sequence[Piece]], roll: Roll) -> tuple[int, str, list[Worked]]:
    speeds = [average_speed(f"Average speed of {game.names[s]}", [p.profile for p in forces[s]]) for s in SIDES]
    chooser, why = ahead(speed.value for speed in speeds), "is faster"
    if chooser is None:
        (face,) = roll(f"for the choice of home edge: 1–3 {game.names[0]}, 4–6 {game.names[1]}", 1)
        chooser, why = int(face > 3), "wins the roll-off at equal speeds"
    return chooser, f"{game.names[chooser]} {why}, and chooses its home edge.", speeds


def _sheets(rules: Ruleset, pieces: Sequence[Piece]) -> Worked:
    return mapsheets(rules, units=len(pieces), infantry=0)


def _in_file(sheets: Worked) -> str:
    return " Lay them in single file, narrow end to narrow end." if sheets.whole > 1 else ""


def _begin(
    game: Game,
    clash: Clash,
    pieces: list[Piece],
    briefing: list[str],
    workings: list[Worked],
    ground: Ground,
    by: int | None = None,
) -> Game:
    assert game.turn.site
    keys = tuple(piece.key for piece in pieces)
    fight = Fight(game.fights + 1, clash, game.turn.site, keys, tuple(briefing), tuple(workings), by, ground=ground)
    game = replace(game, fights=fight.number).posting(pieces, shown=True, fought=True)
    return game.with_turn(fights=(*game.turn.fights, fight))


def _lasts(rules: Ruleset) -> str:
    return f"It lasts {count(int(rules['strategic.turn.fight_turns']), 'turn')} at most."


def skirmish(rules: Ruleset, game: Game, roll: Roll) -> Game:
    scouts = [game.here(side, Role.SCOUT) for side in SIDES]
    (faster, edge, speeds), sheets = _faster(game, scouts, roll), _sheets(rules, pieces := [*scouts[0], *scouts[1]])
    briefing = [
        f"Draw {count(sheets.whole, 'mapsheet')} at random.{_in_file(sheets)}",
        edge,
        "Scouts that leave by the enemy's edge scout its force. Those that leave by their own join the main battle.",
        f"{_lasts(rules)} Scouts still on the map then take no further part.",
    ]
    return _begin(game, Clash.SCOUTS, pieces, briefing, [sheets, *speeds], Ground(faster, sheets.whole))


def main_force(game: Game, side: int) -> list[Piece]:
    """The main body, and the scouts that fell back to it."""
    scouts = [piece for piece in game.here(side, Role.SCOUT) if game.post(piece).exit == Exit.FELL_BACK]
    return [piece for piece in (*game.here(side, Role.MAIN_BODY), *scouts) if piece.fit]


def main_battle(rules: Ruleset, game: Game, roll: Roll) -> Game:
    pieces = [piece for side in SIDES for piece in main_force(game, side)]
    faster, edge, speeds = _faster(game, [game.here(side, Role.MAIN_BODY) for side in SIDES], roll)
    sheets, choices = _sheets(rules, pieces), []
    for side in SIDES:
        watching = game.here(side, Role.SCOUT, *REAR, shown=True)
        choices.append(comms_uses(rules, f"Mapsheets chosen by {game.names[side]}", (p.profile for p in watching)))
    chosen = [f"{game.names[s]} chooses {min(choices[s].whole, sheets.whole)}" for s in SIDES if choices[s].whole]
    rest = ", taking turns" if sum(each.whole for each in choices) > sheets.whole and len(chosen) > 1 else ""
    maps = f": {' and '.join(chosen)}{rest}; draw any others at random" if chosen else ", drawn at random"
    objective = game.turn.objectives.get(game.turn.site) if game.turn.site else None
    briefing = [f"Use {count(sheets.whole, 'mapsheet')}{maps}.", edge]
    briefing += [rules.worded(HOW_TO_WIN[objective.aim if objective else None]), _lasts(rules)]
    for side in SIDES:
        if support := game.here(side, *REAR, shown=True):
            briefing.append(f"From its rear guard, {game.names[side]} may call on {named(support)}.")
    workings = [sheets, *speeds, *(each for each in choices if each.whole)]
    ground = Ground(faster, sheets.whole, shared_out(sheets.whole, [each.whole for each in choices]))
    return _begin(game, Clash.MAIN, pieces, briefing, workings, ground)


def raid(rules: Ruleset, game: Game, by: int) -> Game:
    pieces = [*game.here(by, Role.RAID), *game.here(1 - by, *REAR)]
    sheets = _sheets(rules, pieces)
    briefing = [
        f"{game.names[1 - by]} chooses {count(sheets.whole, 'mapsheet')}, and deploys its rear guard on them.",
        f"{game.names[by]} chooses its home edge.",
        "Play it beside the main battle, until one side has surrendered or withdrawn. The other holds the field.",
    ]
    ground = Ground(by, sheets.whole, changed((0, 0), 1 - by, sheets.whole))
    return _begin(game, Clash.RAID, pieces, briefing, [sheets], ground, by)


def _on_their_feet(game: Game, pieces: list[Piece]) -> list[Piece]:
    return [piece for piece in pieces if piece.fit and game.post(piece).exit != Exit.POWERED_DOWN]


def chase(game: Game, side: int) -> tuple[list[Piece], list[Piece]]:
    """The units with which the side could pursue, and those that would flee from them."""
    fights = [fight for fight in game.turn.fights if fight.site == game.turn.site]
    main = next((fight for fight in fights if fight.clash == Clash.MAIN), None)
    if main is None or main.verdict is None:
        return [], []
    spent = {key for fight in fights if fight.clash == Clash.PURSUIT for key in fight.pieces}
    free = _on_their_feet(game, [game.pieces[key] for key in main.pieces if key not in spent])
    own, other = ([(p, game.post(p).exit) for p in free if p.side == each] for each in (side, 1 - side))
    won = main.verdict.winner == side
    return (
        [piece for piece, left in own if left == Exit.ADVANCED or (won and left == Exit.STAYED)],
        [piece for piece, left in other if left == Exit.FELL_BACK or (won and left == Exit.STAYED)],
    )


def pursuit(rules: Ruleset, game: Game, pursuers: list[Piece], roll: Roll) -> Game:
    by, site = pursuers[0].side, game.turn.site
    fleeing, (chaser, runner) = chase(game, by)[1], (game.names[by], game.names[1 - by])
    raided = next((f for f in game.turn.fights if (f.site, f.clash, f.attacker) == (site, Clash.RAID, by)), None)
    waiting = _on_their_feet(game, game.here(1 - by, *REAR))
    speeds: list[Worked] = []
    if raided and raided.verdict:
        victor = raided.verdict.winner
        waiting = _on_their_feet(game, [game.pieces[key] for key in raided.pieces if game.pieces[key].side == victor])
    sheets = _sheets(rules, pieces := [*pursuers, *fleeing, *waiting])
    if raided and waiting:
        holder, ground = game.names[waiting[0].side], Ground(waiting[0].side)
        briefing = [
            "Use the raid's maps.",
            f"{holder} chooses the home edges, and deploys {named(waiting)} opposite the pursuer's.",
        ]
    elif waiting:
        ground = Ground(1 - by, sheets.whole, changed((0, 0), 1 - by, sheets.whole))
        hidden = [p for p in waiting if not game.post(p).shown and (o := game.post(p).first) and o.role in REAR]
        briefing = [
            f"{runner} chooses {count(sheets.whole, 'mapsheet')} and the home edges.{_in_file(sheets)}",
            f"Its rear guard deploys on the map{f', with {named(hidden)} as hidden units' if hidden else ''}.",
        ]
    else:
        faster, edge, speeds = _faster(game, [fleeing, pursuers] if by else [pursuers, fleeing], roll)
        maps = (
            "Use the raid's maps." if raided else f"Draw {count(sheets.whole, 'mapsheet')} at random.{_in_file(sheets)}"
        )
        briefing, ground = [maps, edge], Ground(faster)
    briefing += [f"The fleeing units enter by the home edge of {chaser}, which follows a turn later.", _lasts(rules)]
    return _begin(game, Clash.PURSUIT, pieces, briefing, speeds if raided else [sheets, *speeds], ground, by)


def _kills(rules: Ruleset, game: Game, fight: Fight, side: int) -> Worked:
    half = rules["strategic.turn.powered_down"]
    enemies = [game.pieces[key] for key in fight.pieces if game.pieces[key].side != side]
    down = sum(not piece.gone and game.post(piece).exit == Exit.POWERED_DOWN for piece in enemies)
    return (
        Worked(f"Score of {game.names[side]}")
        .plus("Enemy units destroyed or lost", sum(piece.gone for piece in enemies))
        .plus(f"{down} powered down or fled × {half}", down * half.value, half.mark)
    )


def _check_loads(game: Game, fight: Fight, carried: tuple[int, ...]) -> None:
    if sum(carried) > (value := game.turn.objectives[fight.site].value):
        raise Refusal(f"Only {count(value, 'point')} lay there to carry off.", field="tally-0")
    for side in SIDES:
        tons = sum(piece.profile.tons for piece in game.army(side) if piece.key in fight.pieces)
        if carried[side] > tons:
            raise Refusal(
                f"The surviving units of {game.names[side]} carry {count(tons, 'point')} at most.",
                field=f"tally-{side}",
            )


def departures(game: Game, pieces: Sequence[Piece]) -> list[str]:
    words = {Exit.ADVANCED: "advanced", Exit.FELL_BACK: "fell back", Exit.POWERED_DOWN: "powered down or fled"}
    moved = {word: [piece for piece in pieces if game.post(piece).exit == way] for way, word in words.items()}
    return [f"{named(units)} {word}" for word, units in moved.items() if units]


def close(game: Game, fight: Fight, verdict: Verdict, how: str, *workings: Worked) -> Game:
    game = game.with_fight(replace(fight, verdict=verdict, offers={}))
    game = game.say(f"{title_of(game, fight)}: {how}.", *workings)
    return game if game.open_fights else replace(game, waiting=())


def report(rules: Ruleset, game: Game, fight: Fight, result: Result) -> Game:
    pieces = [game.pieces[key] for key in fight.pieces]
    for piece in pieces:
        damage = result.damage.get(piece.key, piece.damage)
        gone = piece.key in result.gone or damage == Damage.DESTROYED
        game = game.marking([piece], damage=damage, gone=gone)
        game = game.posting([piece], exit=Exit.STAYED if gone else result.exits.get(piece.key, Exit.STAYED))
    aim, verdict, sums = aim_of(game, fight), Verdict(result.holder), []
    if aim == Aim.STAND_UP:
        sums = [_kills(rules, game, fight, side) for side in SIDES]
        verdict = Verdict(ahead(each.value for each in sums))
    elif aim:
        if aim == Aim.GRAB:
            _check_loads(game, fight, result.tally)
        what = "Points carried off" if aim == Aim.GRAB else "Hexes"
        sums = [Worked(f"Score of {game.names[side]}").plus(what, result.tally[side]) for side in SIDES]
        verdict = Verdict(ahead(result.tally), result.tally)
    parts = ["a draw" if verdict.winner is None else f"won by {game.names[verdict.winner]}"]
    if fight.clash == Clash.SCOUTS:
        parts = ["no scout left by either end"] * (not departures(game, pieces))
    parts += departures(game, pieces)
    for side in SIDES:
        if lost := [piece for piece in pieces if piece.side == side and game.pieces[piece.key].gone]:
            parts.append(f"{game.names[side]} loses {named(lost)}")
    return close(game, fight, verdict, "; ".join(parts), *sums)


def without_a_shot(game: Game, fight: Fight, winner: int | None, how: str) -> Game:
    """The loser falls back, unharmed. Winning scouts advance, and in a draw everyone falls back."""
    for piece in (game.pieces[key] for key in fight.pieces):
        forward = Exit.ADVANCED if fight.clash == Clash.SCOUTS else Exit.STAYED
        game = game.posting([piece], exit=forward if piece.side == winner else Exit.FELL_BACK)
    return close(game, fight, Verdict(winner), how)
