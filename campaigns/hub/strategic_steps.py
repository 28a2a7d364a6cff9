"""What strategic games wait for, on the home page."""

from campaigns.core.models import Campaign, Member
from campaigns.hub.agenda import Todo
from campaigns.strategic.prompts import prompts_for
from campaigns.strategic.selectors import Dossier, live_dossiers


def steps(campaign: Campaign, member: Member) -> list[Todo]:
    return steps_in(live_dossiers(campaign, member), member)


def steps_in(dossiers: list[Dossier], member: Member) -> list[Todo]:
    todos = []
    for dossier in dossiers:
        row, game = dossier.row, dossier.game
        title = f"{row}, turn {game.number}" + (f", at {game.name_of(game.turn.site)}" if game.turn.site else "")
        for prompt in prompts_for(dossier, member):
            if prompt.urgent:
                todos.append(Todo("map", title, prompt.text, prompt.button, prompt.path))
            elif dossier.side is not None:
                todos.append(Todo("clock", title, prompt.text, "View", row.path))
    return todos
