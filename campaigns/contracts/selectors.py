"""Reads of contracts. Every sealed choice passes through `papers_of`."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from campaigns.contracts.gm_actions import keeps_waiting
from campaigns.contracts.hexes import described, occupants
from campaigns.contracts.lists import Listed, fielded
from campaigns.contracts.models import Contract, Envelope, Party
from campaigns.core.models import Campaign, Member
from campaigns.core.prepared import among, prepared
from campaigns.core.seals import forces_played, may_see
from rules.fortune.clauses import CLAUSES, EMPLACEMENT_UPGRADES, EMPLACEMENT_WEAPONS, Clause, canceled, turn_limit
from rules.ruleset import ruleset_under


@dataclass(frozen=True)
class SecretHexes:
    """`text`, with its salt, is what hashes to `seal`. `held` has each hex with any units hidden in it. Both
    are empty for a viewer who may not see them."""

    seal: str
    text: str
    public: bool
    held: dict[str, str]

    @property
    def hexes(self) -> str:
        return described(self.held)


@dataclass(frozen=True)
class Taken:
    key: str
    clause: Clause
    points: int
    reminder: str
    detail: str
    canceled: bool
    secret: SecretHexes | None


@dataclass
class Papers:
    """One party, with as much of its envelope as one viewer may see. What they may not is None or empty."""

    party: Party
    mine: bool
    waited_for: bool
    bid: int | None = None
    rebid: int | None = None
    units: list[Listed] = field(default_factory=list)
    spent: dict[str, int] = field(default_factory=dict)
    choices: dict[str, str] = field(default_factory=dict)
    hexes: dict[str, str] = field(default_factory=dict)
    clauses: list[Taken] = field(default_factory=list)

    @property
    def amount(self) -> int | None:
        return self.bid if self.rebid is None else self.rebid

    @property
    def lines(self) -> list[dict[str, Any]]:
        """Its own and borrowed units, and then its support."""
        listed = [(unit, unit.get("crew", "Borrowed")) for unit in self.units]
        listed += [(unit, "Support") for unit in self.party.support or ()]
        return [
            {**unit, "who": who, "adjusted": fielded(unit).adjusted, "tons": Fraction(unit["tons"])}
            for unit, who in listed
        ]


def papers_of(contract: Contract, envelope: Envelope, played: Collection[UUID]) -> Papers:
    party = envelope.party
    papers = Papers(party, party.force_id in played, keeps_waiting(contract, party))

    def sees(revealed: bool) -> bool:
        # A void contract no longer keeps anyone from joining the force, and a GM can undo the voiding afterward.
        return may_see(party.force_id, played=() if contract.void else played, revealed=revealed)

    if sees(contract.past(Contract.Stage.BIDDING)):
        papers.bid, papers.rebid = envelope.bid, envelope.rebid
    if sees(contract.past(Contract.Stage.LISTS)):
        papers.units = envelope.units
    if sees(contract.past(Contract.Stage.CLAUSES)):
        papers.spent, papers.choices = envelope.clauses, envelope.choices
    settled = contract.past(Contract.Stage.BATTLE)
    papers.hexes = {key: text for key, text in envelope.hexes.items() if sees(settled or key in party.opened)}
    return papers


def _taken(contract: Contract, papers: Papers, enemy: dict[str, int]) -> list[Taken]:
    party, taken, rules = papers.party, [], ruleset_under(contract.house_rules)
    words = [
        EMPLACEMENT_WEAPONS.get(papers.choices.get("weapon", "")),
        rules.worded(EMPLACEMENT_UPGRADES.get(papers.choices.get("upgrade", ""), "")),
    ]
    for key, clause in CLAUSES.items():
        if key in papers.spent:
            public = contract.past(Contract.Stage.BATTLE) or key in party.opened
            text, secret = papers.hexes.get(key, ""), None
            if clause.hexes:
                secret = SecretHexes(party.seals.get(key, ""), text, public, occupants(text, papers.lines))
            detail = f"Armed with {'. '.join(filter(None, words))}." if key == "weapons_emplacement" else ""
            taken.append(
                Taken(key, clause, papers.spent[key], clause.reminder(rules), detail, canceled(key, enemy), secret)
            )
    return taken


@dataclass
class Dossier:
    """A contract, as one viewer may see it."""

    contract: Contract
    papers: list[Papers]

    @property
    def sides(self) -> list[Papers]:
        return sorted((each for each in self.papers if each.party.side), key=lambda each: each.party.side)

    @property
    def mine(self) -> Papers | None:
        """Someone may also have joined a company that has dropped out."""
        own = (each for each in self.papers if each.mine)
        return max(own, key=lambda each: (each.party.open, bool(each.party.side)), default=None)

    @property
    def bidders(self) -> list[Papers]:
        """Lowest first, once that may be known."""
        if not self.contract.past(Contract.Stage.BIDDING):
            return self.papers
        return sorted(self.papers, key=lambda each: (each.party.side or "z", each.amount is None, each.amount or 0))

    @property
    def turns(self) -> int:
        if not self.contract.past(Contract.Stage.CLAUSES):
            return self.contract.turns
        return turn_limit(self.contract.turns, *(side.spent for side in self.sides))


@prepared
def _envelopes(*ids: UUID) -> QuerySet[Envelope]:
    return Envelope.objects.filter(among("contract", ids)).select_related("party__force").order_by("created_at")


class Cabinet:
    """Contracts and their envelopes, read once for any number of readers."""

    def __init__(self, contracts: Iterable[Contract]) -> None:
        self._contracts = list(contracts)
        self._envelopes = _envelopes(*(each.pk for each in self._contracts)) if self._contracts else []

    def seen_by(self, played: Collection[UUID]) -> list[Dossier]:
        found = {contract.pk: Dossier(contract, []) for contract in self._contracts}
        for envelope in self._envelopes:
            dossier = found[envelope.contract_id]
            dossier.papers.append(papers_of(dossier.contract, envelope, played))
        for dossier in found.values():
            for papers, enemy in zip(dossier.sides, reversed(dossier.sides), strict=True):
                papers.clauses = _taken(dossier.contract, papers, enemy.spent)
        return list(found.values())


def dossiers(member: Member, contracts: Iterable[Contract]) -> list[Dossier]:
    """In two queries, however many contracts."""
    return Cabinet(found).seen_by(forces_played(member)) if (found := list(contracts)) else []


@prepared
def live_contracts(campaign_id: UUID) -> QuerySet[Contract]:
    live = Contract.objects.filter(campaign=campaign_id, void=False).exclude(stage=Contract.Stage.SETTLED)
    return live.select_related("battle")


def live_dossiers(campaign: Campaign, member: Member) -> list[Dossier]:
    return dossiers(member, live_contracts(campaign.pk))


def records(campaign: Campaign) -> dict[UUID, list[int]]:
    """Each company's successes and failures."""
    tally: dict[UUID, list[int]] = defaultdict(lambda: [0, 0])
    for force, success in Party.objects.filter(campaign=campaign, success__isnull=False).values_list(
        "force", "success"
    ):
        tally[force][not success] += 1
    return tally
