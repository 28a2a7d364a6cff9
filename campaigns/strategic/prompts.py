"""What a game asks of a member next. The buttons' words are public, so they tell nothing that the stage does not."""

from campaigns.battles.models import Battle
from campaigns.core.prompts import Prompt
from campaigns.strategic.models import Encounter
from campaigns.strategic.selectors import SeenGame
from rules.names import listed
from rules.strategic import moves
from rules.strategic.state import FIGHTING, Stage

# For each stage: what the mover is told, their button, and what the others wait for them to do.
ASKS = {
    Stage.MUSTER: ("Choose your 'Mechs. The lists open when both sides have mustered.", "Muster", "muster"),
    Stage.ROLL: ("Either side begins the turn: income is paid, and objectives are rolled.", "Begin the turn", "begin"),
    Stage.ORDERS: ("Give each unit its secret orders.", "Give orders", "give orders"),
    Stage.CHOOSE: ("Agree where to go next. Either side can choose for both.", "Go on", "choose the next site"),
    Stage.ALARM: (
        "Your base is under attack. Call back rear guards, or ready more units.",
        "Defend",
        "raise the alarm",
    ),
    Stage.ADVANCE: ("Your scouts meet nobody. Send them on, or back to your main body.", "Move scouts", "move scouts"),
    Stage.REVEAL: ("Enemy scouts got through. Choose which units they see.", "Reveal units", "reveal units"),
    Stage.QUESTIONS: ("Your scouts' communication gear earns you yes-or-no questions.", "Ask", "ask questions"),
    Stage.ANSWER: ("The enemy's scouts have a question for you.", "Answer", "answer a question"),
    Stage.COMMIT: ("Decide in secret who fights, who raids and who stays back.", "Commit", "commit"),
    Stage.PURSUE: ("The enemy is in retreat. You may pursue.", "Decide on pursuit", "decide on pursuit"),
    Stage.LOOT: ("You broke into the enemy's base. Choose your loot.", "Loot", "choose its loot"),
    Stage.REFIT: ("Pay for the turn, repair and buy.", "End the turn", "end the turn"),
}


def fight_prompt(seen: SeenGame, encounter: Encounter, *, as_gm: bool) -> Prompt:
    battle, side = encounter.battle, seen.side
    if battle.status == Battle.Status.FIGHTING:
        offers = moves.open_fight(seen.game, encounter.number).offers
        if side is not None and 1 - side in offers:
            text = f"{battle}. {seen.game.names[1 - side]} proposes a result without a fight."
            return Prompt(text, "See the proposal", encounter.path)
        if side is None:
            return Prompt(f"{battle} is being fought.", "See the fight", encounter.path, urgent=False)
        return Prompt(f"{battle}. Fight it out, then report it.", "To the fight", encounter.path)
    if side is not None and seen.row.force_ids[side] != battle.filed_by_id and battle.status == Battle.Status.FILED:
        return Prompt(f"{battle}. The other side has filed its report.", "Check the report", battle.url("agree"))
    if battle.status == Battle.Status.DISPUTED and as_gm:
        return Prompt(f"{battle}. Its report is disputed.", "Review", battle.url("report"))
    state = "is disputed" if battle.status == Battle.Status.DISPUTED else "waits for the other side"
    return Prompt(f"{battle}. Its report {state}.", "View", encounter.path, urgent=False)


def prompts_for(seen: SeenGame, *, as_gm: bool) -> list[Prompt]:
    row, game, side = seen.row, seen.game, seen.side
    if not row.live:
        return []
    if game.stage in FIGHTING:
        return [fight_prompt(seen, encounter, as_gm=as_gm) for encounter in seen.encounters]
    text, button, awaited = ASKS[game.stage]
    if game.stage == Stage.CHOOSE and not moves.sites_left(game):
        text, button = "The objectives are decided. Any base attack comes next, and then the turn ends.", "Go on"
    if side in game.waiting:
        return [Prompt(text, button, row.url("strategic_move"))]
    who = listed(
        (game.names[each] for each in game.waiting), "or" if game.stage in (Stage.ROLL, Stage.CHOOSE) else "and"
    )
    if side is not None and moves.may_move(game, side):
        text = f"Yours is sealed. Waiting for {who} to {awaited}."
        return [Prompt(text, "Change it", row.url("strategic_move"), urgent=False)]
    return [Prompt(f"Waiting for {who} to {awaited}.", urgent=False)]
