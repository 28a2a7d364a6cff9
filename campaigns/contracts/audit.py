"""A contract must have the sides and the battle that its stage calls for."""

from collections import defaultdict
from collections.abc import Iterator

from campaigns.battles.models import Battle
from campaigns.contracts.models import Contract, Party
from campaigns.core.models import Campaign


def faults(campaign: Campaign) -> Iterator[str]:
    parties = defaultdict(list)
    for party in Party.objects.filter(campaign=campaign):
        parties[party.contract_id].append(party)
    for contract in Contract.objects.filter(campaign=campaign).select_related("battle"):
        # A house rule that is not known raises here, and the audit names it.
        contract.rules_in(campaign)
        own, awarded = parties[contract.pk], contract.past(Contract.Stage.BIDDING)
        if sorted(party.side for party in own if party.side) != (["attacker", "defender"] if awarded else []):
            yield f"{contract} does not have the sides that its stage calls for."
        if (awarded or not contract.live) and any(party.open != (contract.live and bool(party.side)) for party in own):
            yield f"{contract} holds the wrong companies."
        if contract.battle and contract.live != (contract.battle.status in Battle.OPEN):
            yield f"{contract} is out of step with its battle."
