"""Rolling a contract, and pairing a league night."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from campaigns.contracts.byes import give_bye
from campaigns.contracts.league import LeagueHost, Pairs
from campaigns.contracts.lists import listable
from campaigns.contracts.models import Bye, Contract, Party
from campaigns.contracts.steps import admit, record, require_free, roster_in, share_a_player
from campaigns.core.action import action
from campaigns.core.campaign_actions import require_rule_set
from campaigns.core.features import provided
from campaigns.core.models import Force
from campaigns.core.operation import Can, Operation
from rules import factions
from rules.fortune import employers
from rules.fortune.bidding import pairings
from rules.fortune.contracts import MISSIONS, Size, contract_terms, rolled_tonnage, tonnages
from rules.names import count, listed
from rules.refusal import Refusal

LONGEST_DEADLINE = 60 * 24 * 30
MOST_COMPANIES = 40
# Worse than any number of rematches.
BOTH_SIDES = 10**6


def _check_terms(op: Operation, size: str, tons: int | None, minutes: int | None) -> None:
    if size not in list(Size):
        raise Refusal("A game is small, medium or large.", field="size")
    if tons is not None and tons not in tonnages(op.rules, size):
        raise Refusal(f"A {size} game is {listed(map(str, tonnages(op.rules, size)), 'or')} tons.", field="tons")
    if minutes is not None and not 1 <= minutes <= LONGEST_DEADLINE:
        raise Refusal("A deadline is from a minute to 30 days away.", field="minutes")


def warn_if_unready(op: Operation, force: Force) -> None:
    if not listable(roster_in(op, force)):
        op.note(f"Warning: {force} has no unit that can go. It must repair, crew or buy one before it can fight.")


def _check_companies(op: Operation, forces: Sequence[Force]) -> None:
    """Before any die falls."""
    if len(forces) > MOST_COMPANIES:
        raise Refusal(f"Choose {MOST_COMPANIES} companies at most.", field="forces")
    blank = Contract()
    for force in forces:
        require_free(op, blank, force)
        warn_if_unready(op, force)


def _require_rivals(op: Operation, forces: Sequence[Force]) -> None:
    for place, force in enumerate(forces):
        if twin := next((other for other in forces[:place] if share_a_player(op, force, other)), None):
            raise Refusal(f"{twin} and {force} share a player, and nobody plays both sides.", field="forces")


def _roll(
    op: Operation, forces: Sequence[Force], size: str, tons: int | None, minutes: int | None, bye: Bye | None = None
) -> Contract:
    year = op.campaign.year
    tons = tons or rolled_tonnage(op.rules, size, op.roll(f"for the tonnage of a {size} game"))
    region = employers.region_of(op.roll("for the Inner Sphere or the Periphery"))
    employer = employers.employer_of(year, region, op.roll("for the employer"))
    target = employers.target_of(year, employer, op.roll("for the target", count=1))
    mission = MISSIONS[op.roll("for the mission")]
    terms = contract_terms(op.rules, mission, tons)
    contract = Contract(
        number=max((other.number for other in op.rows(Contract)), default=0) + 1,
        poster=op.member,
        size=size,
        tons=tons,
        mission=mission,
        employer=employer,
        target=target,
        house_rules=dict(op.campaign.house_rules),
        max_bid=terms.max_bid.whole,
        defender_pay=terms.defender_pay.whole,
        defender_salvage=terms.defender_salvage_percent,
        turns=terms.turns,
        breakable=True,
        most_units=int(op.rules["fielding.most_units"]) if op.rules.economy.needs_contracts else None,
        bye=bye,
        workings=[terms.max_bid.to_json(), terms.defender_pay.to_json()],
        open_board=not forces,
        minutes=minutes,
    )
    op.save(contract)
    start_the_clock(op, contract)
    for force in forces:
        admit(op, contract, force)
    whom = listed(map(str, forces)) or "The open board"
    op.note(f"{whom}: {contract}, {tons} tons, for {factions.named(employer)} against {factions.named(target)}.")
    return contract


def start_the_clock(op: Operation, contract: Contract) -> None:
    if contract.minutes:
        deadline = op.now + timedelta(minutes=contract.minutes)
        op.save(contract, deadline=deadline)
        op.wake_at(deadline)


@action("contract.make")
def make_contract(
    op: Operation, *, size: str, forces: Sequence[Force] = (), tons: int | None = None, minutes: int | None = None
) -> None:
    """With no companies named, it goes on the open board. Without `tons`, they are rolled."""
    require_rule_set(op, "fortune")
    _check_terms(op, size, tons, minutes)
    if len(forces := list(dict.fromkeys(forces))) == 1:
        raise Refusal("Invite two companies or more, or post it to the open board.", field="forces")
    _check_companies(op, forces)
    _require_rivals(op, forces)
    contract = _roll(op, forces, size, tons, minutes)
    op.show(*contract.worked)
    record(
        op,
        contract,
        f"{op.member} rolled {contract}, {contract.tons} tons",
        id=str(contract.pk),
        max_bid=contract.max_bid,
    )


def pair_companies(op: Operation, forces: Sequence[Force], size: str, minutes: int | None) -> Pairs:
    """Rolls a contract for each pair, and gives an odd company its bye."""
    require_rule_set(op, "fortune")
    _check_terms(op, size, None, minutes)
    if len(forces := list(dict.fromkeys(forces))) < 2:
        raise Refusal("Tick the companies that are here: two at least.", field="forces")
    _check_companies(op, forces)
    met: dict[UUID, frozenset[UUID]] = {}
    for party in (party for party in op.rows(Party) if party.success is not None):
        met[party.contract_id] = met.get(party.contract_id, frozenset()) | {party.force_id}
    meetings, byes = Counter(met.values()), Counter(bye.force_id for bye in op.rows(Bye))
    cost = {
        (one, other): meetings[frozenset((one.pk, other.pk))] + BOTH_SIDES * share_a_player(op, one, other)
        for one in forces
        for other in forces
    }
    pairs, resting = pairings(forces, lambda one, other: cost[one, other], lambda force: byes[force.pk])
    for pair in pairs:
        _require_rivals(op, pair)
    bye = give_bye(op, resting) if resting else None
    if op.previewing:
        op.outcome.notes[:0] = [f"{one} meets {other}." for one, other in pairs]
    for pair in pairs:
        _roll(op, pair, size, None, minutes, bye)
    return pairs


@action("contract.league", needs=Can.GM)
def pair_league_night(op: Operation, *, forces: Sequence[Force], size: str, minutes: int | None = None) -> None:
    pairs = pair_companies(op, forces, size, minutes)
    for host in provided(LeagueHost):
        host.seat(op, pairs)
    op.record(
        f"{op.member} paired a league night of {count(len(pairs), 'contract')}", page=op.campaign.url("contracts")
    )
