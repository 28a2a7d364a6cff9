"""A bought track must agree with its battle, and with the rule on debt."""

from collections.abc import Iterator
from uuid import UUID

from campaigns.battles.models import Battle
from campaigns.core.models import Campaign
from campaigns.tracks.models import Purchase
from rules.ruleset import ruleset_under


def faults(campaign: Campaign) -> Iterator[str]:
    battles = {battle.pk: battle for battle in Battle.objects.filter(campaign=campaign)}
    borrowed_last: dict[UUID, bool] = {}
    for purchase in Purchase.objects.filter(campaign=campaign).select_related("track"):
        battle, borrowed = battles.get(purchase.battle_id), purchase.funding == Purchase.Funding.DEBT
        # It raises if the terms name a house rule that is not known.
        ruleset_under(purchase.terms.get("house_rules", {}))
        if battle is None or purchase.track.retired or purchase.open != (battle.status in Battle.OPEN):
            yield f"The purchase of {purchase} is out of step with its battle or its track."
        if borrowed and not purchase.overruled and borrowed_last.get(purchase.force_id):
            yield f"{purchase} is a second track running on debt."
        borrowed_last[purchase.force_id] = borrowed
