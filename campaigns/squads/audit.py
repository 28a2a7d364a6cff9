from collections import Counter
from collections.abc import Iterator

from campaigns.core import events
from campaigns.core.models import Campaign
from campaigns.squads.casualties import reported
from campaigns.squads.models import Deed, Fielded, Soldier, Squad


def faults(campaign: Campaign) -> Iterator[str]:
    for squad in Squad.objects.filter(campaign=campaign).select_related("unit", "force"):
        if squad.unit and (squad.unit.retired or not squad.unit.troops or not squad.force_id):
            yield f"The squad {squad} is drawn from a unit that cannot supply it."
        if squad.force and squad.force.retired:
            yield f"The squad {squad} belongs to a force that is gone."
    for soldier in Soldier.objects.filter(campaign=campaign, squad__retired=True):
        yield f"{soldier} is in a squad that is gone."
    sides = list(Fielded.objects.filter(campaign=campaign).select_related("firefight", "battle", "reported"))
    in_battle = Counter((side.squad_id, side.battle_id) for side in sides if side.battle_id)
    for side in sides:
        if side.firefight.retired or (side.battle and side.battle.retired):
            yield f"{side} is in a firefight or a battle that is gone."
        twice = side.battle_id and in_battle[side.squad_id, side.battle_id] > 1
        if twice or reported(side) > len(side.soldiers):
            yield f"The casualties of {side} could count twice."
    yield from events.faults(campaign, Deed)
