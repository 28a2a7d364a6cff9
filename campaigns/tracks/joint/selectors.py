"""The bought tracks that another force could still join, or fight on."""

from dataclasses import dataclass
from uuid import UUID

from campaigns.battles.models import Battle
from campaigns.core.models import Campaign, Force
from campaigns.core.versions import kept
from campaigns.tracks.models import Purchase


@dataclass(frozen=True)
class Joinable:
    """`may_fight` says that a force could take the other side instead."""

    purchase_id: UUID
    battle_id: UUID
    name: str
    cost: int
    buyer_id: UUID
    buyer: str
    may_fight: bool


def _read(campaign: Campaign) -> list[Joinable]:
    bought = Purchase.objects.filter(campaign=campaign, battle__status__in=Battle.UNREPORTED, battle__lead=None)
    bought = bought.filter(battle__opponent=None).exclude(funding=Purchase.Funding.REFIT)
    rows = list(bought.values_list("pk", "battle", "terms", "force", "force__name", "battle__status"))
    beside = Battle.objects.filter(lead__in=[row[1] for row in rows]).exclude(status=Battle.Status.CALLED_OFF)
    joined = list(beside.values_list("lead", "status"))
    # Once any force beside the buyer has reported, the track has been fought.
    shared, fought = {lead for lead, _ in joined}, {lead for lead, status in joined if status in Battle.REPORTED}
    found = []
    for pk, battle, terms, force, buyer, status in rows:
        if battle not in fought:
            may_fight = status == Battle.Status.DEPLOYING and battle not in shared
            found.append(Joinable(pk, battle, terms["name"], terms["cost"], force, buyer, may_fight))
    return found


def joinable_by(campaign: Campaign, force: Force) -> list[Joinable]:
    every = kept(campaign, "tracks.joinable", (Purchase, Battle, Force), lambda: _read(campaign))
    return [each for each in every if each.buyer_id != force.pk]
