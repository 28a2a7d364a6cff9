"""What strategic games wait for."""

from collections.abc import Iterator
from functools import partial

from campaigns.core.models import Member
from campaigns.core.situation import Situation
from campaigns.core.todos import Rank, Todo
from campaigns.strategic.models import StrategicGame
from campaigns.strategic.prompts import prompts_for
from campaigns.strategic.selectors import Boards


def _live(situation: Situation) -> Boards:
    return Boards(
        list(StrategicGame.objects.filter(campaign=situation.campaign, over=False, void=False).order_by("-created_at"))
    )


def todos(situation: Situation, member: Member) -> Iterator[Todo]:
    for dossier in situation.read(_live).seen_by(situation.seats_of(member)):
        row, game = dossier.row, dossier.game
        title = f"{row}, turn {game.number}" + (f", at {game.name_of(game.turn.site)}" if game.turn.site else "")
        todo = partial(Todo, deadline=row.deadline, about=row.pk)
        for prompt in prompts_for(dossier, member):
            if prompt.urgent:
                yield todo("map", title, prompt.text, prompt.button, prompt.path, rank=Rank.PRESSING)
            elif dossier.side is not None:
                yield todo("clock", title, prompt.text, "View", row.path, waits_for_others=True)
