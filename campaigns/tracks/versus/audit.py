"""A track between two forces has a purchase and a sealed deployment for each."""

from collections import defaultdict
from collections.abc import Iterator
from uuid import UUID

from campaigns.battles.models import Battle
from campaigns.core.models import Campaign
from campaigns.tracks.models import Purchase
from campaigns.tracks.versus.models import ENGAGEMENT, SealedDeployment


def faults(campaign: Campaign) -> Iterator[str]:
    battles = Battle.objects.filter(campaign=campaign, engagement=ENGAGEMENT).defer("report", "workings")
    sealed: dict[UUID, dict[UUID, bool]] = defaultdict(dict)
    for battle_id, force, flag in SealedDeployment.objects.filter(campaign=campaign).values_list(
        "battle", "force", "sealed"
    ):
        sealed[battle_id][force] = flag
    bought = set(Purchase.objects.filter(battle__in=battles).values_list("battle", "force", "challenger"))
    for battle in battles:
        sides, paid = (
            sealed.pop(battle.pk, {}),
            {(battle.pk, battle.force_id, False), (battle.pk, battle.opponent_id, True)},
        )
        revealed = battle.status != Battle.Status.DEPLOYING
        if {*sides} != {*battle.sides} or not paid <= bought or all(sides.values()) != revealed:
            yield f"The two sides of {battle} are out of step with it."
    if sealed:
        yield "A sealed deployment belongs to no fight between two forces."
