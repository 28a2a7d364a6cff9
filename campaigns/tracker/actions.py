"""Setting up a one-off game. What then happens at its table is in `log`, not in the journal."""

from collections.abc import Sequence

from campaigns.core.action import action
from campaigns.core.campaign_actions import require_rule_set
from campaigns.core.operation import Operation
from campaigns.tracker.models import Game
from rules.refusal import Refusal

MOST_OBJECTIVES, LONGEST_OBJECTIVE, MOST_TURNS = 12, 200, 99


@action("table.game")
def set_up_game(
    op: Operation, *, name: str, first_side: str, second_side: str, turn_limit: int = 0, objectives: Sequence[str] = ()
) -> None:
    require_rule_set(op, "table")
    if first_side.casefold() == second_side.casefold():
        raise Refusal("Give the sides different names.", field="second_side")
    if len(objectives) > MOST_OBJECTIVES or any(len(each) > LONGEST_OBJECTIVE for each in objectives):
        limits = f"{MOST_OBJECTIVES} objectives at most, each within {LONGEST_OBJECTIVE} characters"
        raise Refusal(f"List {limits}.", field="objectives")
    game = Game(name=name, host=op.member, first_side=first_side, second_side=second_side)
    op.save(game, turn_limit=turn_limit, objectives=list(objectives))
    op.record(f"{op.member} set up a one-off game, {game}", page=game.path, id=str(game.pk))
