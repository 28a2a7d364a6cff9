"""Runs each feature's checks, and those that span features."""

from collections.abc import Iterator

from django.db import transaction

from campaigns.battles import audit as battles
from campaigns.battles.models import Battle
from campaigns.contracts import audit as contracts
from campaigns.contracts.models import Party
from campaigns.core import audit as core
from campaigns.core.locking import lock
from campaigns.core.models import Campaign, Force
from campaigns.core.prepared import rows_where
from campaigns.market import audit as market
from campaigns.opposition import audit as opposition
from campaigns.roster import audit as roster
from campaigns.squads import audit as squads
from campaigns.strategic import audit as strategic
from campaigns.tracker import audit as tracker
from campaigns.tracks import audit as tracks


def _forces(campaign: Campaign) -> Iterator[str]:
    """A force may be held by a battle, a contract or a strategic game."""
    every = rows_where(Battle, campaign=campaign.pk)
    underway = {b.force_id: b.name for b in every if b.status in Battle.OPEN[1:] and not b.opponent_id}
    locked = Party.objects.filter(campaign=campaign, open=True, list_locked=True).select_related("contract")
    underway |= {party.force_id: str(party.contract) for party in locked}
    underway |= strategic.held_forces(campaign)
    for force in rows_where(Force, campaign=campaign.pk):
        if campaign.fortune and (force.wp or force.sp or (force.cbills and force.debt)):
            yield f"{force} holds WP or SP in a campaign of C-bills, or C-bills while it owes."
        if force.wp and force.debt:
            yield f"{force} holds WP while it owes."
        if force.in_battle != underway.get(force.pk, ""):
            yield f"{force} and its battles disagree on whether it is deployed."


FEATURES = (core, roster, battles, opposition, tracker, market, tracks, contracts, strategic, squads)
CHECKS = (*(feature.faults for feature in FEATURES), _forces)


def faults_in(campaign: Campaign) -> list[str]:
    """Holds the campaign's lock, so that it can run while people play."""
    with transaction.atomic():
        campaign = lock(campaign)
        return [fault for check in CHECKS for fault in check(campaign)]
