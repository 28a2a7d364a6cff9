"""The demo's write-ups and award."""

from collections.abc import Callable, Mapping

from accounts.models import User
from campaigns.core.call import Call
from campaigns.core.models import Force
from campaigns.roster.models import Crew
from campaigns.story.actions import bestow, write_up
from campaigns.story.chapters import chapters, moments

ACCOUNTS = (
    "## We were promised a quiet week\n\n"
    "The briefing said *light resistance*. **{hero}** found it first, behind a pumping station, and it was not light."
    "\n\n> Tell the quartermaster that I want the other leg back.\n\n"
    "What we learned:\n\n- Dry riverbeds are not cover.\n- Count the enemy twice, and the ammunition three times.",
    "We went in at dawn with the sun behind us, which would have mattered more without the dust storm. "
    "**{hero}** held the left for six turns alone, and has not paid for a drink since.",
)


def tell_story(by: Callable[[User], Call], gm: User, players: Mapping[Force, list[User]]) -> None:
    campaign = by(gm).campaign
    latest = [each for each in chapters(moments(campaign)[::-1][:10]) if each.battle.force in players]
    for chapter, account in zip(latest, ACCOUNTS, strict=False):
        hero = chapter.best or chapter.parts[0]
        write_up(by(players[chapter.battle.force][0]), battle=chapter.battle, text=account.format(hero=hero.crew))
    ace = Crew.objects.filter(campaign=campaign).order_by("-kills", "-battles", "created_at")[0]
    bestow(by(gm), crew=ace, title="Order of the Last Ditch", citation="For staying when the map said to leave.")
