"""Contracts, by their number, mission, employers or companies. None of those is ever sealed."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from campaigns.contracts.models import Contract, Party
from campaigns.core.models import Member
from campaigns.core.search import MOST_HITS, Hit, fits
from rules import factions
from rules.names import listed


def _hits(member: Member, text: str) -> Iterator[Hit]:
    companies = defaultdict(list)
    for contract_id, name in Party.objects.filter(campaign=member.campaign_id).values_list("contract", "force__name"):
        companies[contract_id].append(name)
    for contract in Contract.objects.filter(campaign=member.campaign_id).defer("workings", "house_rules"):
        names = listed(companies[contract.pk])
        if fits(text, str(contract), names, factions.named(contract.employer), factions.named(contract.target)):
            state = "Void" if contract.void else contract.get_stage_display()
            yield Hit("Contracts", str(contract), " · ".join(filter(None, (state, names))), contract.path)


def search(member: Member, text: str) -> Iterator[Hit]:
    return islice(_hits(member, text), MOST_HITS)
