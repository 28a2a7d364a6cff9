"""A file holds what an onlooker knows of each game, which goes back to where it can go on without its secrets."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from campaigns.battles.models import Battle
from campaigns.core.export import Copy, Exported
from campaigns.core.export.shapes import HouseRules, Id, Small, one_of, playable, record_of
from campaigns.core.models import Force
from campaigns.core.operation import Operation
from campaigns.strategic.models import Encounter, PastTurn, Stored, StrategicGame, TypedCosts, columns
from campaigns.strategic.selectors import game_seen
from campaigns.strategic.writer import live_games_of
from rules.refusal import Refusal
from rules.strategic import ending
from rules.strategic.costs import Profile, Role, Sheet
from rules.strategic.state import SIDES, UNDER_ORDERS, Aim, Fight, Piece, Post, Settings, Stage
from rules.strategic.state import Game as State

_STORED = {
    "state": record_of(State, settings=record_of(Settings, turns=Small), ended=None),
    "pieces": record_of(Mapping[int, Piece]),
}


def _call_off_fights(copy: Copy, row: StrategicGame) -> None:
    for encounter in copy.rows(Encounter, game_id=row.pk, retired=False):
        if (battle := copy.table(Battle)[encounter.battle_id]).status in Battle.OPEN:
            battle.status = Battle.Status.CALLED_OFF
            copy.notes.append(f"“{battle}” is called off with that turn.")


def _playable(copy: Copy, row: StrategicGame, seen: State) -> State:
    """From what an onlooker knows of a game under way."""
    turn, answered = f"Turn {seen.number} of {row}", len(seen.waiting) < len(SIDES)
    if seen.stage == Stage.MUSTER:
        for side in (side for side in SIDES if side not in row.raised):
            copy.free_force(row.force_ids[side], row)
        copy.notes += [f"Both sides of {row} muster again: a list is sealed."] * answered
        return seen.at(Stage.MUSTER, SIDES)
    if seen.stage == Stage.ORDERS:
        copy.notes += [f"{turn} keeps its objectives, and both sides give their sealed orders again."] * answered
        return seen.with_turn(posts={}).at(Stage.ORDERS, SIDES)
    if seen.stage in UNDER_ORDERS:
        copy.notes.append(f"{turn} starts over: its orders are sealed. Damage and losses stand.")
        _call_off_fights(copy, row)
        return ending.void_turn(seen)
    if seen.stage == Stage.ROLL:
        return seen
    copy.notes.append(
        f"{turn} keeps its results, but its orders are sealed. Units that were never seen count as inactive, and a "
        "side that has yet to end the turn pays for no travel. A GM can correct its points."
    )
    unseen = {piece.key: Post(Role.INACTIVE, shown=True) for side in SIDES for piece in seen.army(side)}
    return seen.with_turn(posts=unseen | dict(seen.turn.posts))


def _store(stored: Stored, game: State) -> None:
    for name, value in columns(replace(game, payments=(), ended=None)).items():
        setattr(stored, name, value)


def _hide_past_turns(copy: Copy) -> None:
    games = copy.table(StrategicGame)
    for past in copy.rows(PastTurn):
        if not games[past.game_id].over:
            _store(past, game_seen(games[past.game_id], (), past).game)


def _set_back(copy: Copy) -> None:
    for row in copy.rows(StrategicGame, over=False):
        seen = game_seen(row, ()).game
        if not row.retired and (row.void or seen.number > 1):
            copy.notes.append(
                f"{row} was not played to its end, so its past orders come only as far as they were seen."
            )
        _store(row, _playable(copy, row, seen) if row.live and not row.retired else seen)
        row.deadline = None


def _require_no_secrets(op: Operation, force: Force) -> None:
    for row in live_games_of(op, force.pk):
        known = game_seen(row, [force.pk]).game
        if known.stage != Stage.ROLL and known != game_seen(row, []).game:
            raise Refusal(f"{force} holds sealed orders in {row}. Come back between two turns.")


TABLES = [
    Exported(
        StrategicGame,
        {**_STORED, "raised": list[Literal[0, 1]], "levies": list[Id], "house_rules": HouseRules, "spoiled": list[int]},
        checks={"house_rules": playable},
        set_back=_set_back,
        require_no_secrets=_require_no_secrets,
        has_page=True,
        timed=True,
    ),
    Exported(PastTurn, _STORED, hide=_hide_past_turns),
    Exported(Encounter, {"fight": record_of(Fight), "aim": one_of(Aim, blank=True), "units": list[tuple[Id, str]]}),
    Exported(TypedCosts, {"sheet": record_of(Sheet), "profile": record_of(Profile)}),
]
