"""The demo's lances and ranks."""

from collections.abc import Callable, Mapping

from accounts.models import User
from campaigns.core.call import Call
from campaigns.core.models import Force
from campaigns.roster.actions import edit_crew
from campaigns.roster.lances.actions import form_lance
from campaigns.roster.selectors import roster_of

# Each lance's name, and its leader's rank.
LANCES = (("Command Lance", "Captain"), ("Battle Lance", "Lieutenant"), ("Recon Lance", "Sergeant"))
SIZE = 4


def form_lances(by: Callable[[User], Call], gm: User, players: Mapping[Force, list[User]]) -> None:
    """The first force has three, and the others one each. Commanders come first, and then the heaviest units."""
    for number, (force, (user, *_)) in enumerate(players.items()):
        units = [unit for unit in roster_of(by(gm).campaign.rules, force).units if unit.crew]
        units.sort(key=lambda unit: (not (unit.crew and unit.crew.commander), -unit.tons))
        for (name, rank), start in zip(LANCES[: 1 if number else None], range(0, len(units), SIZE), strict=False):
            leader = units[start].crew
            assert leader
            assert leader.owner
            edit_crew(by(leader.owner.user), crew=leader, name=leader.name, notes=leader.notes, rank=rank)
            form_lance(by(user), force=force, name=name, units=units[start : start + SIZE], leader=leader)
