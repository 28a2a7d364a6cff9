"""The opposing forces that wait for a GM."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from campaigns.battles.models import Battle
from campaigns.core.prepared import among, prepared
from campaigns.core.todos import Todo
from campaigns.opposition.models import Muster
from campaigns.tracks.position import Position

REPORTED = (Battle.Status.FILED, Battle.Status.SETTLED)


@prepared
def _musters(*fight_ids: UUID) -> QuerySet[Muster, Any]:
    return Muster.objects.filter(among("battle", fight_ids)).values_list("battle", "revealed")


def opposition_steps(positions: list[Position]) -> Iterator[Todo]:
    battles = (position.current.battle for position in positions if position.current)
    fights = {battle.fight_id: battle for battle in battles if battle.status == Battle.Status.FIGHTING}
    musters = _musters(*fights) if fights else []
    every = (purchase.battle for position in positions for purchase in position.purchases)
    fought = {each.fight_id for each in every if each.filed_by_id or each.status in REPORTED}
    for fight, battle in fights.items():
        revealed, path = [shown for each, shown in musters if each == fight], battle.url("opposition")
        if not revealed and fight not in fought:
            yield Todo("dice", f"Prepare the enemy for {battle}", "One tap rolls a force to match.", "Prepare", path)
        elif not all(revealed):
            yield Todo(
                "seal", f"A force at {battle} is still hidden", "Reveal it when the game starts.", "See it", path
            )
