"""A deployed unit must be fit for its battle."""

from collections.abc import Iterator

from campaigns.battles.models import Battle, Deployment
from campaigns.core.models import Campaign


def faults(campaign: Campaign) -> Iterator[str]:
    battles = {battle.pk: battle for battle in Battle.objects.filter(campaign=campaign).only("status")}
    for deployment in Deployment.objects.filter(campaign=campaign).select_related("unit", "crew"):
        battle = battles.get(deployment.battle_id)
        if battle is None or deployment.open != (battle.status in Battle.OPEN):
            yield f"{deployment} is out of step with its battle."
        elif deployment.open and (deployment.unit.bar_to_fielding or deployment.unit.crew_id != deployment.crew_id):
            yield f"{deployment} is deployed, but could not be."
