"""What strategic games wait for."""

from campaigns.core.models import Member
from campaigns.core.todos import Todo
from campaigns.strategic.prompts import prompts_for
from campaigns.strategic.selectors import Dossier


def strategic_steps(dossiers: list[Dossier], member: Member) -> list[Todo]:
    todos = []
    for dossier in dossiers:
        row, game = dossier.row, dossier.game
        title = f"{row}, turn {game.number}" + (f", at {game.name_of(game.turn.site)}" if game.turn.site else "")
        for prompt in prompts_for(dossier, member):
            if prompt.urgent:
                todos.append(Todo("map", title, prompt.text, prompt.button, prompt.path, deadline=row.deadline))
            elif dossier.side is not None:
                todos.append(Todo("clock", title, prompt.text, "View", row.path, deadline=row.deadline))
    return todos
