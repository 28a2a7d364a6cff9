"""A game never hangs: the clock or a GM passes over a silent side, and a GM can void a turn or the game."""

from campaigns.core.action import action
from campaigns.core.errors import Conflict
from campaigns.core.force_actions import require_word
from campaigns.core.operation import Can, Operation
from campaigns.strategic.models import StrategicGame
from campaigns.strategic.writer import GameWriter
from rules.refusal import Refusal
from rules.strategic import ending, silence
from rules.strategic.state import SIDES, Stage


def _pass_over(writer: GameWriter, sides: list[int], summary: str) -> None:
    op, game = writer.op, writer.game
    op.outcome.notes += [f"{game.names[side]} is passed over. {silence.DEFAULTS[game.stage]}" for side in sides]
    writer.record(summary)
    if game.stage == Stage.MUSTER:
        writer.make_void()
    # These two defaults are chosen from the side's secrets.
    elif not (op.previewing and game.stage in (Stage.REVEAL, Stage.LOOT)):
        for side in sides:
            if side in game.waiting and game.stage == writer.game.stage:
                game = silence.pass_over(writer.rules, game, side)
        writer.play(game, summary, shows=writer.game.stage == Stage.REVEAL)


@action("strategic.pass_over", needs=Can.GM)
def pass_over(op: Operation, *, game: StrategicGame, side: int, at: str = "") -> None:
    writer = GameWriter.of(op, game, at)
    if side not in writer.game.waiting:
        raise Conflict(f"{game} is not waiting for that side.")
    writer.require_no_report()
    if writer.own_side == 1 - side:
        with op.overridable():
            raise Refusal("You play against that side, so another GM should pass it over.")
    _pass_over(writer, [side], f"{op.member} passed over {writer.forces[side]} in {game}")


@action("strategic.deadline", needs=Can.MEMBER)
def pass_at_deadline(op: Operation, *, game: StrategicGame) -> None:
    writer = GameWriter.of(op, game)
    if not game.deadline or op.now < game.deadline:
        raise Conflict(f"No deadline of {game} has come.")
    op.outcome.actor = "The clock"
    _pass_over(writer, list(writer.game.waiting), f"A deadline passed in {game}")
    writer.wind_clock()


@action("strategic.void", needs=Can.GM)
def void_turn(op: Operation, *, game: StrategicGame, reason: str) -> None:
    writer = GameWriter.of(op, game)
    require_word(op, reason, "void a turn")
    writer.play(ending.void_turn(writer.game), f"{op.member} voided turn {writer.game.number} of {game}")


@action("strategic.void", needs=Can.GM)
def void_game(op: Operation, *, game: StrategicGame, reason: str) -> None:
    writer = GameWriter.of(op, game)
    require_word(op, reason, "void a game")
    op.note("Nobody wins, and its forces are free again. Damage and losses stand. Whatever is sealed stays sealed.")
    writer.record(f"{op.member} voided {game}")
    writer.make_void()


@action("strategic.correct", needs=Can.GM)
def correct(op: Operation, *, game: StrategicGame, side: int, points: int = 0, score: int = 0, reason: str) -> None:
    writer = GameWriter.of(op, game)
    require_word(op, reason, "correct a game")
    if side not in SIDES or writer.game.stage == Stage.MUSTER:
        raise Conflict("That side has not taken the field.")
    after = ending.correct(writer.game, side, points=points, score=score, reason=reason)
    writer.play(after, f"{op.member} corrected the points of {writer.forces[side]}")
