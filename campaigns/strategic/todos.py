"""What strategic games wait for."""

from collections.abc import Iterator
from functools import partial

from campaigns.battles.models import Battle
from campaigns.core.models import Member
from campaigns.core.prompts import Prompt
from campaigns.core.situation import Situation, follows
from campaigns.core.todos import Rank, Todo
from campaigns.strategic.models import Encounter, StrategicGame
from campaigns.strategic.prompts import prompts_for
from campaigns.strategic.selectors import GameReader, SeenGame, games_in
from rules.names import listed
from rules.strategic.state import FIGHTING, Stage

# One side's move is enough for both.
EITHER_SIDE = (Stage.ROLL, Stage.CHOOSE)


@follows(StrategicGame, Encounter, Battle)
def _live(situation: Situation) -> GameReader:
    return GameReader(list(games_in(situation.campaign).filter(over=False, void=False)))


def _deserted(situation: Situation, seen: SeenGame) -> Prompt | None:
    """For a GM: the game waits for a side that nobody plays any more. The battles' own to-dos cover its fights."""
    row, game = seen.row, seen.game
    gone = [side for side in game.waiting if not situation.players_of(row.force_ids[side])]
    if not gone or game.stage in FIGHTING or (game.stage in EITHER_SIDE and len(gone) < len(game.waiting)):
        return None
    text = f"It waits for {listed(game.names[side] for side in gone)}, which nobody plays now."
    return Prompt(text, "Pass over a side", row.url("strategic_pass"))


def todos(situation: Situation, member: Member) -> Iterator[Todo]:
    """A GM sees every game, so as to notice a silent player."""
    forces = {force.pk: force for force in situation.forces}
    for seen in situation.read(_live).seen_by(situation.seats_of(member)):
        row, game, side = seen.row, seen.game, seen.side
        title = f"{row}, turn {game.number}" + (f", at {game.name_of(game.turn.site)}" if game.turn.site else "")
        own = None if side is None else forces.get(row.force_ids[side])
        todo, prompts = partial(Todo, deadline=row.deadline, about=row.pk, force=own), prompts_for(seen, as_gm=False)
        if member.is_gm and (stuck := _deserted(situation, seen)):
            prompts = [*(prompt for prompt in prompts if prompt.urgent), stuck]
        for prompt in prompts:
            if prompt.urgent:
                yield todo("map", title, prompt.text, prompt.button, prompt.path, rank=Rank.PRESSING)
            elif side is not None or member.is_gm:
                yield todo("clock", title, prompt.text, "View", row.path, waits_for_others=True)
