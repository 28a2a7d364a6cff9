"""What follows by itself once nobody is awaited. It rolls dice and opens secrets, and never refuses.

Whether a side is asked something depends only on what both may know, so that waiting gives nothing away."""

import math
from collections.abc import Callable
from dataclasses import replace

from rules.names import count
from rules.ruleset import Ruleset
from rules.strategic import accounts, fights, scouting
from rules.strategic.accounts import named
from rules.strategic.costs import DEPLOYED, POINTS, REAR, Role, token
from rules.strategic.questions import answer_to, wording
from rules.strategic.state import (
    BASES,
    OBJECTIVES,
    SIDES,
    Aim,
    Clash,
    Exit,
    Game,
    Objective,
    Piece,
    Roll,
    Stage,
    Verdict,
    changed,
)
from rules.working import Worked

BODY = (Role.MAIN_BODY, *REAR)


def _field_armies(rules: Ruleset, game: Game, roll: Roll) -> Game:
    for side in SIDES:
        recruits, income = game.lists[side], game.settings.incomes[side]
        for recruit in recruits:
            game = accounts.enlist(game, side, recruit)
        sums = []
        if game.fast:
            sums = [token(rules, (each.profile for each in recruits), bonus=income - game.settings.budget)]
        game = replace(game, incomes=changed(game.incomes, side, sums[0].whole if sums else income))
        points = sum(each.profile.production for each in recruits)
        game = game.say(f"{game.names[side]} fields {count(len(recruits), 'unit')}, worth {points:,}.", *sums)
    return replace(game, lists={}).at(Stage.ROLL, SIDES)


def _roll_objectives(rules: Ruleset, game: Game, roll: Roll) -> Game:
    objectives, pip = {}, rules["strategic.turn.objective_per_pip"]
    for site in OBJECTIVES:
        name = game.name_of(site)
        distance = 0 if game.fast else sum(roll(f"for the distance to {name}", 2))
        first, second = roll(f"for the value of {name}", 2)
        if game.fast:
            distance = int(
                rules["strategic.fast.distance_on_doubles" if first == second else "strategic.fast.distance"]
            )
        value = Worked(f"Value of {name}", POINTS).plus(f"({first} + {second}) × {pip}", (first + second) * pip.value)
        if game.settings.objective_factor != 1:
            value = value.times("This game's multiplier", game.settings.objective_factor)
        value, aim = value.rounded_down(), list(Aim)[(roll(f"for the type of {name}", 1)[0] - 1) // 2]
        objectives[site] = Objective(distance, value.whole, aim)
        game = game.say(f"{name}: {fights.AIMS[aim].lower()} for {value.whole} points, at distance {distance}.", value)
    return game.with_turn(objectives=objectives).at(Stage.ORDERS, SIDES)


def _between_sites(rules: Ruleset, game: Game, roll: Roll) -> Game:
    return game.with_turn(site=None, chasers=(), questions=(0, 0)).at(Stage.CHOOSE, SIDES)


def _open_site(rules: Ruleset, game: Game, roll: Roll) -> Game:
    if game.turn.site:
        return _send_scouts(rules, game, roll)
    for side, base in enumerate(BASES):
        attacked = game.with_turn(site=base)
        if base not in game.turn.results and attacked.here(1 - side, *DEPLOYED):
            return attacked.say(f"{game.names[1 - side]} attacks {game.name_of(base)}.").at(Stage.ALARM, [side])
    for side in SIDES:
        game = game.say(f"{game.names[side]} won {count(accounts.winnings(game, side), 'objective point')} this turn.")
    looters = [side for side in SIDES if (won := game.turn.results.get(BASES[1 - side])) and won.tally[side]]
    return game.at(Stage.LOOT, looters)


def _send_scouts(rules: Ruleset, game: Game, roll: Roll) -> Game:
    scouts = [game.here(side, Role.SCOUT) for side in SIDES]
    for side in SIDES:
        sent = f"scouts with {named(scouts[side])}" if scouts[side] else "sends no scouts"
        game = game.posting(scouts[side], shown=True).say(f"{game.names[side]} {sent}.")
    if all(scouts):
        return fights.skirmish(rules, game, roll).at(Stage.SKIRMISH, SIDES)
    return game.at(Stage.ADVANCE, [side for side in SIDES if scouts[side]])


def advanced(game: Game, side: int) -> list[Piece]:
    return [piece for piece in game.here(side, Role.SCOUT) if game.post(piece).exit == Exit.ADVANCED]


def scouted(rules: Ruleset, game: Game, side: int) -> tuple[Worked, Worked]:
    """The points that the enemy's scouts have against this side, and what it has revealed to match them."""
    through = advanced(game, 1 - side)
    others = [piece for piece in game.here(1 - side, *DEPLOYED, shown=True) if piece not in through]
    points = scouting.scouting_points(
        rules, [(each.name, each.profile) for each in through], [each.name for each in others if each.profile.suite]
    )
    cover = scouting.cover(
        rules,
        [(each.name, each.profile) for each in game.here(side, *BODY, shown=True)],
        [each.name for each in game.here(side, Role.SCOUT) if each.profile.suite],
    )
    return points.titled(f"Scouting points of {game.names[1 - side]}"), cover.titled(f"Revealed by {game.names[side]}")


def shortfall(rules: Ruleset, game: Game, side: int) -> int:
    points, cover = scouted(rules, game, side)
    return math.ceil(points.value - cover.value)


def show(game: Game, side: int, pieces: list[Piece]) -> Game:
    for role, where in ((Role.MAIN_BODY, "main body"), (Role.REAR_GUARD, "rear guard")):
        if these := [piece for piece in pieces if game.post(piece).role == role]:
            game = game.say(f"{game.names[side]} reveals {named(these)} in its {where}.")
    return game.posting(pieces, shown=True)


def _after_scouts(rules: Ruleset, game: Game, roll: Roll) -> Game:
    for side in SIDES:
        if advanced(game, side):
            points = scouted(rules, game, 1 - side)[0]
            game = game.say(f"{game.names[side]} has {count(points.whole, 'scouting point')}.", points)
    if walkers := [side for side in SIDES if advanced(game, side) and not game.here(1 - side, *BODY)]:
        for side in walkers:
            game = game.say(f"The scouts of {game.names[side]} find no main body and no rear guard: a walk-over.")
            if game.turn.site == BASES[1 - side]:
                game = game.posting(game.here(side, Role.MAIN_BODY), shown=True)
            else:
                game = game.posting(game.here(side, Role.MAIN_BODY), role=Role.REAR_GUARD)
        return _between_sites(rules, _decide(rules, game, Verdict(walkers[0] if len(walkers) == 1 else None)), roll)
    asks = [scouting.comms_uses(rules, "Questions", (p.profile for p in advanced(game, side))).whole for side in SIDES]
    return game.with_turn(questions=tuple(asks)).at(Stage.REVEAL)


def _match_scouts(rules: Ruleset, game: Game, roll: Roll) -> Game:
    """It comes here again after every reveal, since a revealed Raven adds to its own side's points."""
    choosing = []
    for side in SIDES:
        hidden, short = game.here(side, *BODY, shown=False), shortfall(rules, game, side)
        if hidden and sum(scouting.cover_of(rules, piece.profile) for piece in hidden) < short:
            return show(game, side, hidden).say(f"{game.names[side]} has nothing more there to reveal.")
        if hidden and short > 0:
            choosing.append(side)
    return game.at(Stage.REVEAL, choosing) if choosing else game.at(Stage.QUESTIONS)


def _questions(rules: Ruleset, game: Game, roll: Roll) -> Game:
    if question := game.turn.question:
        if question.about == "words":
            return game.at(Stage.ANSWER, [1 - question.asker])
        answer = "Yes" if answer_to(game, question) else "No"
        game = game.say(f"{game.names[question.asker]} asks: {wording(game, question)} {answer}.")
        game = game.with_turn(question=None)
    if any(game.turn.questions):
        return game.at(Stage.QUESTIONS, [side for side in SIDES if game.turn.questions[side]])
    return game.at(Stage.COMMIT, [side for side in SIDES if shortfall(rules, game, side) <= 0])


def _join_battle(rules: Ruleset, game: Game, roll: Roll) -> Game:
    parts = {Role.MAIN_BODY: "main body", Role.RAID: "raiders", Role.SUPPORT: "support"}
    for side in SIDES:
        sent = [f"{what}: {named(units)}" for role, what in parts.items() if (units := game.here(side, role))]
        game = game.posting(game.here(side, *parts), shown=True)
        game = game.say(f"{game.names[side]} commits {'its ' + '; '.join(sent) if sent else 'no main body'}.")
    if all(fights.main_force(game, side) for side in SIDES):
        game = fights.main_battle(rules, game, roll)
    for side in SIDES:
        if game.here(side, Role.RAID) and game.here(1 - side, *REAR):
            game = fights.raid(rules, game, side)
        elif game.here(side, Role.RAID):
            game = game.say(f"The raiders of {game.names[side]} find no rear guard.")
    return game.at(Stage.BATTLE, SIDES if game.open_fights else ())


def _decide(rules: Ruleset, game: Game, verdict: Verdict | None) -> Game:
    """Without a verdict, nobody came."""
    site, winner = game.turn.site, verdict.winner if verdict else None
    tally: tuple[int, ...] = (0, 0)
    sums: list[Worked] = []
    assert site
    if site in BASES:
        attacker, each = 1 - BASES.index(site), rules["strategic.turn.loot_per_mp"]
        walk = sum(piece.profile.walk for piece in game.here(attacker, Role.MAIN_BODY) if piece.fit)
        loot = Worked("Loot", POINTS).plus(f"{each} × {walk} cruising MP", each.value * walk, each.mark).rounded_down()
        text = f"The base of {game.names[1 - attacker]} is safe."
        if winner == attacker and loot.value:
            tally, sums = changed(tally, attacker, loot.whole), [loot]
            text = f"{game.names[attacker]} breaks into the base, and may take loot worth {loot.whole}."
    else:
        objective = game.turn.objectives[site]
        if verdict and verdict.tally and objective.aim == Aim.GRAB:
            tally = verdict.tally
        elif winner is None:
            tally = (objective.value // 2,) * 2 if verdict else (0, 0)
        else:
            tally = (objective.value * (1 - winner), objective.value * winner)
        shares = [f"{count(tally[side], 'point')} to {game.names[side]}" for side in SIDES if tally[side]]
        text = f"{game.name_of(site)} gives {' and '.join(shares) or 'no points to either side'}."
    return game.with_turn(results={**game.turn.results, site: Verdict(winner, tally)}).say(text, *sums)


def _after_battle(rules: Ruleset, game: Game, roll: Roll) -> Game:
    main = (fight for fight in game.turn.fights if (fight.site, fight.clash) == (game.turn.site, Clash.MAIN))
    verdict = next((fight.verdict for fight in main), None)
    for side in SIDES:
        if verdict is None and fights.main_force(game, side):
            game, verdict = game.say(f"{game.names[side]} is unopposed."), Verdict(side)
    first = verdict.winner or 0 if verdict else 0
    return _decide(rules, game, verdict).with_turn(chasers=(first, 1 - first)).at(Stage.PURSUIT)


def _offer_pursuit(rules: Ruleset, game: Game, roll: Roll) -> Game:
    if keys := game.turn.pursuers:
        game = fights.pursuit(rules, game.with_turn(pursuers=()), [game.pieces[key] for key in keys], roll)
        return game.at(Stage.PURSUIT, SIDES)
    for place, side in enumerate(game.turn.chasers):
        if all(fights.chase(game, side)):
            return game.with_turn(chasers=game.turn.chasers[place + 1 :]).at(Stage.PURSUE, [side])
    return _between_sites(rules, game, roll)


NEXT: dict[Stage, Callable[[Ruleset, Game, Roll], Game]] = {
    Stage.MUSTER: _field_armies,
    Stage.ROLL: _roll_objectives,
    Stage.ORDERS: _between_sites,
    Stage.CHOOSE: _open_site,
    Stage.ALARM: _send_scouts,
    Stage.SKIRMISH: _after_scouts,
    Stage.ADVANCE: _after_scouts,
    Stage.REVEAL: _match_scouts,
    Stage.QUESTIONS: _questions,
    Stage.ANSWER: _questions,
    Stage.COMMIT: _join_battle,
    Stage.BATTLE: _after_battle,
    Stage.PURSUE: _offer_pursuit,
    Stage.PURSUIT: _offer_pursuit,
    Stage.LOOT: lambda rules, game, roll: game.at(Stage.REFIT, SIDES),
}


def opens_secrets(game: Game) -> bool:
    """Whether going on from here tells a side something that it did not know."""
    quiet = (Stage.ROLL, Stage.ORDERS, Stage.BATTLE, Stage.PURSUIT, Stage.LOOT)
    if game.stage == Stage.PURSUE:
        return bool(game.turn.pursuers)
    return not game.waiting and game.stage not in quiet


def proceed(rules: Ruleset, game: Game, roll: Roll) -> Game:
    while not game.waiting and game.stage != Stage.OVER:
        game = NEXT[game.stage](rules, game, roll)
    return game
