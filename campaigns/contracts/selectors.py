"""Reads of contracts. Every sealed choice passes through `party_seen`."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import timedelta
from fractions import Fraction
from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.utils import timezone

from campaigns.battles.models import Battle
from campaigns.contracts.gm_actions import keeps_waiting
from campaigns.contracts.hexes import described, occupants
from campaigns.contracts.lists import Listed, fielded, listable
from campaigns.contracts.models import Bye, Contract, Envelope, Party
from campaigns.contracts.steps import bar_to_contracts
from campaigns.contracts.worth import worth_with
from campaigns.core.models import Campaign, Force, Member, Seat, Touch
from campaigns.core.seals import forces_played, may_see
from campaigns.core.versions import kept
from campaigns.roster.selectors import Means, Roster, rosters
from campaigns.roster.summaries import Summary, from_rosters, summaries
from rules.fortune.bidding import attackers_bid
from rules.fortune.briefs import breach_rule
from rules.fortune.clauses import (
    CLAUSES,
    EMPLACEMENT_UPGRADES,
    EMPLACEMENT_WEAPONS,
    Clause,
    canceled,
    compensation_bought,
    turn_limit,
)
from rules.fortune.settlement import BONUSES, bonuses_offered
from rules.ruleset import default_ruleset, ruleset_under
from rules.working import Worked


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
class SeenParty:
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
    # Its final rights, in percent, once the clauses are revealed.
    salvage: int | None = None
    compensation: int | None = None
    # Nobody plays the company any more.
    deserted: bool = False
    # It must choose a force, and has no unit that can go.
    nothing_to_field: bool = False

    @property
    def may_be_passed_over(self) -> bool:
        """Passing over a side that has yet to lock its list sends its units, so they must be free to go."""
        busy = self.party.side and not self.party.list_locked and self.party.force.in_battle
        return self.waited_for and not (self.nothing_to_field or busy)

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


def party_seen(contract: Contract, envelope: Envelope, played: Collection[UUID]) -> SeenParty:
    party = envelope.party
    shown = SeenParty(party, party.force_id in played, keeps_waiting(contract, party))

    def sees(revealed: bool) -> bool:
        # A void contract no longer keeps anyone from joining the force, and a GM can undo the voiding afterward.
        return may_see(party.force_id, played=() if contract.void else played, revealed=revealed)

    if sees(contract.past(Contract.Stage.BIDDING)):
        shown.bid, shown.rebid = envelope.bid, envelope.rebid
    if sees(contract.past(Contract.Stage.LISTS)):
        shown.units = envelope.units
    if sees(contract.past(Contract.Stage.CLAUSES)):
        shown.spent, shown.choices = envelope.clauses, envelope.choices
    if party.side and contract.past(Contract.Stage.CLAUSES):
        shown.salvage = contract.salvage_percent(party.side, envelope.clauses)
        shown.compensation = compensation_bought(ruleset_under(contract.house_rules), envelope.clauses)
    settled = contract.past(Contract.Stage.BATTLE)
    shown.hexes = {key: text for key, text in envelope.hexes.items() if sees(settled or key in party.opened)}
    return shown


def _taken(contract: Contract, shown: SeenParty, enemy: dict[str, int]) -> list[Taken]:
    party, taken, rules = shown.party, [], ruleset_under(contract.house_rules)
    words = [
        EMPLACEMENT_WEAPONS.get(shown.choices.get("weapon", "")),
        rules.worded(EMPLACEMENT_UPGRADES.get(shown.choices.get("upgrade", ""), "")),
    ]
    for key, clause in CLAUSES.items():
        if key in shown.spent:
            public = contract.past(Contract.Stage.BATTLE) or key in party.opened
            text, secret = shown.hexes.get(key, ""), None
            if clause.hexes:
                secret = SecretHexes(party.seals.get(key, ""), text, public, occupants(text, shown.lines))
            detail = f"Armed with {'. '.join(filter(None, words))}." if key == "weapons_emplacement" else ""
            taken.append(
                Taken(key, clause, shown.spent[key], clause.reminder(rules), detail, canceled(key, enemy), secret)
            )
    return taken


@dataclass
class SeenContract:
    """A contract, as one viewer may see it."""

    contract: Contract
    parties: list[SeenParty]
    # In a tie for the defense, the attacker's bid is open to all.
    least_rebid: int | None = None

    @property
    def bids(self) -> int:
        return sum(each.party.open and each.party.bidding for each in self.parties)

    @property
    def short_of_bids(self) -> bool:
        """Its bidding has run its course, and brought fewer than two."""
        contract = self.contract
        if not contract.live or contract.stage != Contract.Stage.BIDDING or self.bids >= 2:
            return False
        return contract.overdue if contract.open_board else not any(each.waited_for for each in self.parties)

    @property
    def signed(self) -> bool:
        return self.contract.past(Contract.Stage.CLAUSES)

    @property
    def bonuses(self) -> dict[str, int]:
        rules = ruleset_under(self.contract.house_rules)
        return {BONUSES[key]: int(rules[f"contract_bonus.{key}"]) for key in bonuses_offered(rules)}

    @property
    def breach_rule(self) -> str:
        contract = self.contract
        return (
            breach_rule(ruleset_under(contract.house_rules), timed=bool(contract.turns)) if contract.breakable else ""
        )

    @property
    def unit_limit(self) -> int | None:
        return self.contract.unit_limit(each.party for each in self.sides)

    @property
    def sides(self) -> list[SeenParty]:
        return sorted((each for each in self.parties if each.party.side), key=lambda each: each.party.side)

    @property
    def mine(self) -> SeenParty | None:
        """Someone may also have joined a company that has dropped out."""
        own = (each for each in self.parties if each.mine)
        return max(own, key=lambda each: (each.party.open, bool(each.party.side)), default=None)

    @property
    def bidders(self) -> list[SeenParty]:
        """Lowest first, once that may be known."""
        if not self.contract.past(Contract.Stage.BIDDING):
            return self.parties
        return sorted(self.parties, key=lambda each: (each.party.side or "z", each.amount is None, each.amount or 0))

    @property
    def turns(self) -> int:
        if not self.signed:
            return self.contract.turns
        return turn_limit(self.contract.turns, *(side.spent for side in self.sides))


class ContractReader:
    """Contracts and their envelopes, read once for any number of readers."""

    def __init__(self, contracts: Iterable[Contract]) -> None:
        self._contracts = {contract.pk: contract for contract in contracts}
        envelopes = Envelope.objects.filter(contract__in=list(self._contracts)).select_related("party__force")
        self._envelopes = list(envelopes.order_by("created_at"))
        parties = [envelope.party for envelope in self._envelopes if envelope.party.open]
        seats = Seat.objects.filter(force__in=[party.force_id for party in parties]).select_related("member")
        self._deserted = {party.force_id for party in parties} - {seat.force_id for seat in seats if seat.member.plays}
        choosing = [party.force for party in parties if party.side and not party.list_locked]
        self._unready = {
            roster.force.pk
            for roster in rosters(default_ruleset(), choosing, owners=False, sheets=False)
            if not listable(roster)
        }

    def _least_rebid(self, contract: Contract) -> int | None:
        if not (contract.live and contract.rebidding and contract.stage == Contract.Stage.BIDDING):
            return None
        own = (each for each in self._envelopes if each.contract_id == contract.pk and each.party.bidding)
        return attackers_bid(each.bid or 0 for each in own)

    def seen_by(self, played: Collection[UUID]) -> list[SeenContract]:
        found = {
            pk: SeenContract(contract, [], self._least_rebid(contract)) for pk, contract in self._contracts.items()
        }
        for envelope in self._envelopes:
            seen, force_id = found[envelope.contract_id], envelope.party.force_id
            shown = party_seen(seen.contract, envelope, played)
            shown.deserted = force_id in self._deserted
            shown.nothing_to_field = shown.waited_for and force_id in self._unready
            seen.parties.append(shown)
        for seen in found.values():
            for shown, enemy in zip(seen.sides, reversed(seen.sides), strict=True):
                shown.clauses = _taken(seen.contract, shown, enemy.spent)
        return list(found.values())


def contracts_seen(member: Member, contracts: Iterable[Contract]) -> list[SeenContract]:
    """In a few queries, however many contracts."""
    return ContractReader(found).seen_by(forces_played(member)) if (found := list(contracts)) else []


def live_contracts(campaign_id: UUID) -> QuerySet[Contract]:
    live = Contract.objects.filter(campaign=campaign_id, void=False).exclude(stage=Contract.Stage.SETTLED)
    return live.select_related("battle", "poster")


def _in_play(campaign: Campaign) -> QuerySet[Force]:
    return Force.objects.filter(campaign=campaign, stage=Force.Stage.ACTIVE, raised=False)


def company_summaries(campaign: Campaign) -> list[Summary]:
    return summaries(campaign, _in_play(campaign))


def _can_list(roster: Roster) -> bool:
    return bool(listable(roster))


def with_nothing_to_list(campaign: Campaign, forces: Iterable[Force]) -> set[Force]:
    return {force for force, can in from_rosters(campaign, forces, _can_list).items() if not can}


def _sale_value(roster: Roster) -> int:
    return roster.value.whole


def net_worths(campaign: Campaign) -> dict[Force, Worked]:
    """Of each company in play."""
    found = company_summaries(campaign)
    values = from_rosters(campaign, (each.force for each in found), _sale_value)
    return {each.force: worth_with(each, values[each.force]) for each in found}


def _engaged(campaign: Campaign) -> tuple[dict[UUID, Contract], dict[UUID, Battle]]:
    """By force, the contract that it holds, and the track that it has bought."""
    held = Party.objects.filter(campaign=campaign, open=True).select_related("contract")
    bought = Battle.objects.filter(campaign=campaign, status=Battle.Status.DEPLOYING)
    return {party.force_id: party.contract for party in held}, {each.force_id: each for each in bought}


def bars_to_contracts(campaign: Campaign, rosters: Iterable[Means]) -> dict[Force, str]:
    """Why each company cannot take a contract, or "" if it can."""
    holds, bought = kept(campaign, "contracts.engaged", (Party, Contract, Battle), partial(_engaged, campaign))
    bar = partial(bar_to_contracts, tracks_on="tracks" in campaign.playing)
    return {
        each.force: bar(
            each.force, holds.get(each.force.pk), must_sell=each.must_sell, bought=bought.get(each.force.pk)
        )
        for each in rosters
    }


def current_byes(campaign: Campaign) -> QuerySet[Bye]:
    """Those whose league night is still being played."""
    return Bye.objects.filter(pk__in=live_contracts(campaign.pk).values("bye")).select_related("force")


def recent_voids(campaign: Campaign) -> list[Party]:
    """Those who held a contract that was voided this week, and have taken no other since."""
    latest = Party.objects.filter(force=OuterRef("force")).order_by("-created_at").values("pk")[:1]
    voided = Party.objects.filter(campaign=campaign, contract__void=True, pk=Subquery(latest))
    ended = Touch.objects.filter(subject=OuterRef("pk"), entry__created_at__gt=timezone.now() - timedelta(days=7))
    return list(voided.filter(Exists(ended)).exclude(contract__void_reason="").select_related("contract", "force"))


def live_contracts_seen(campaign: Campaign, member: Member) -> list[SeenContract]:
    return contracts_seen(member, live_contracts(campaign.pk))


def records(campaign: Campaign) -> dict[UUID, list[int]]:
    """Each company's successes and failures."""
    tally: dict[UUID, list[int]] = defaultdict(lambda: [0, 0])
    for force, success in Party.objects.filter(campaign=campaign, success__isnull=False).values_list(
        "force", "success"
    ):
        tally[force][not success] += 1
    return tally
