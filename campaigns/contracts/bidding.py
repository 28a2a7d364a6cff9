"""Sealed bids, and their reveal."""

from campaigns.contracts.making import start_the_clock, warn_if_unready
from campaigns.contracts.models import Contract, Party
from campaigns.contracts.steps import admit, envelope_of, name, parties_to, record, require_free, require_stage
from campaigns.core.action import action
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.models import Force, Member
from campaigns.core.operation import Can, Operation
from campaigns.core.rights import command
from campaigns.core.seals import require_insider
from rules.fortune.bidding import attackers_bid, roles, tied_for_a_role
from rules.fortune.contracts import Side
from rules.names import listed
from rules.refusal import Refusal

WHO_CLOSES = "Only a GM closes the bidding, or whoever posted it on the open board."


def _least_rebid(op: Operation, parties: list[Party]) -> int | None:
    return attackers_bid(envelope_of(op, party).bid or 0 for party in parties if party.bidding)


def _reveal(op: Operation, contract: Contract, bidders: list[Party]) -> None:
    op.reveal()
    ranks = {party: (envelope_of(op, party).bid or 0,) for party in bidders}
    if not contract.rebidding and (tied := tied_for_a_role(ranks)):
        for party in tied:
            op.save(party, tied=True, answered=False)
        op.save(contract, rebidding=True)
        start_the_clock(op, contract)
        news = f"{listed(name(op, party) for party in tied)} tied on {contract}, and bid again"
        if (least := _least_rebid(op, bidders)) is not None:
            news += f" for the defense, no lower than the attacker's {least:,} C-bills"
    else:
        last, least = {party: envelope_of(op, party).rebid for party in bidders}, _least_rebid(op, bidders)
        final = {
            party: (first, first if (rebid := last[party]) is None else max(rebid, least or 0))
            for party, (first,) in ranks.items()
        }
        attacker, defender = roles(final, lambda party: op.roll(f"for {name(op, party)}, to break a tie"))
        op.save(attacker, side=Side.ATTACKER)
        op.save(defender, side=Side.DEFENDER)
        for party in parties_to(op, contract):
            op.save(party, open=bool(party.side))
        op.save(contract, stage=Contract.Stage.LISTS, attacker_pay=final[attacker][-1], deadline=None)
        op.outcome.notes += [f"{name(op, party)} bid {rank[-1]:,} C-bills." for party, rank in final.items()]
        news = f"{name(op, attacker)} wins {contract} at {contract.attacker_pay:,} C-bills"
        news += f", and {name(op, defender)} defends"
    op.announce(f"{news}.", contract.path)
    record(op, contract, news)


def close_if_due(op: Operation, contract: Contract, *, now: bool = False) -> None:
    """The first round on the open board has no list of companies to wait for, so it closes only when told to, or
    with the second bid if its deadline has passed."""
    parties = [party for party in parties_to(op, contract) if party.open]
    others_may_come = contract.takes_all_comers and not contract.overdue
    if not now and (others_may_come or not all(party.answered for party in parties)):
        return
    if len(bidders := [party for party in parties if party.bidding]) >= 2:
        _reveal(op, contract, bidders)
    else:
        op.note("With fewer than two bids the contract waits, until another comes or a GM voids it.")


def _party(op: Operation, contract: Contract, force: Force, *, bidding: bool) -> Party:
    party = next((party for party in parties_to(op, contract) if party.force_id == force.pk), None)
    if contract.rebidding and not (party and party.tied):
        raise Conflict("Only the companies that tied bid again.")
    if party and party.open:
        return party
    if not contract.open_board:
        raise Forbidden(f"{force} is not invited to {contract}.")
    if not bidding:
        raise Refusal(f"{force} has no bid on {contract} to withdraw.")
    if party is None:
        return admit(op, contract, force)
    require_free(op, contract, force)
    return op.save(party, open=True)


def _check_rebid(op: Operation, contract: Contract, party: Party, amount: int) -> None:
    """The tied companies keep their place among the others' bids, so they must not pass those."""
    first, parties = envelope_of(op, party).bid or 0, parties_to(op, contract)
    if (least := _least_rebid(op, parties)) is not None and amount < least:
        raise Refusal(f"The attacker bid {least:,}, so a bid for the defense cannot be below that.", field="amount")
    if amount > first and any(other.bidding and not other.tied for other in parties):
        raise Refusal(f"Other bids still stand, so your second cannot be above your first, {first:,}.", field="amount")


@action("contract.bid")
def place_bid(op: Operation, *, contract: Contract, force: Force, amount: int | None) -> None:
    """None passes; in the second round of a tie, it keeps the first bid."""
    require_insider(op, force)
    command(op, force)
    require_stage(contract, Contract.Stage.BIDDING)
    if contract.deadline and op.now >= contract.deadline:
        raise Conflict(f"The deadline for {contract} has passed.")
    if amount is not None and not 0 <= amount <= contract.max_bid:
        raise Refusal(f"A bid is from 0 to {contract.max_bid:,} C-bills.", field="amount")
    party = _party(op, contract, force, bidding=amount is not None)
    did = "passed on" if amount is None else "changed its bid on" if party.bidding and party.answered else "bid on"
    if amount is None and party.answered and party.bidding:
        # A partner may have bid since the page was drawn.
        op.outcome.quotes.append("a bid is taken back")
    if contract.rebidding:
        if amount is not None:
            _check_rebid(op, contract, party, amount)
        op.save(envelope_of(op, party), rebid=amount)
        did = "answered the tie on"
    else:
        op.save(envelope_of(op, party), bid=amount)
        op.save(party, bidding=amount is not None, open=amount is not None or not contract.open_board)
    op.save(party, answered=True)
    if amount is not None:
        # Shown back to the bidder, and kept out of the journal, which stores neither of these.
        op.outcome.headline = f"{amount:,} C-bills"
        op.outcome.quotes.append(str(amount))
        if op.previewing and contract.rebidding and _least_rebid(op, parties_to(op, contract)) is not None:
            op.note(f"If yours is the lower bid, you defend for {contract.defender_pay:,} C-bills.")
        elif op.previewing:
            warn_if_unready(op, force)
            op.note(f"If yours is the lowest bid, you attack for {amount:,} C-bills.")
            op.note(f"If it is the next lowest, you defend for {contract.defender_pay:,} C-bills.")
    record(op, contract, f"{force} {did} {contract}")
    close_if_due(op, contract)


def _close(op: Operation, contract: Contract) -> None:
    for party in parties_to(op, contract):
        if party.open and not party.answered:
            op.save(party, answered=True)
            op.note(f"{name(op, party)} was silent, and {'keeps its first bid' if party.tied else 'passes'}.")
    close_if_due(op, contract, now=True)


def may_close(contract: Contract, member: Member) -> bool:
    """A GM closes any bidding. Whoever posted a contract on the open board closes its first round."""
    posted = member.plays and contract.poster_id == member.pk
    return member.is_gm or (posted and contract.open_board and not contract.rebidding)


@action("contract.close")
def close_bidding(op: Operation, *, contract: Contract) -> None:
    require_stage(contract, Contract.Stage.BIDDING)
    if not may_close(contract, op.member):
        raise Forbidden(WHO_CLOSES)
    if sum(party.open and party.bidding for party in parties_to(op, contract)) < 2:
        raise Refusal("A contract needs two bids. Wait for another, or have a GM void it.")
    op.note(f"{op.member} closed the bidding.")
    _close(op, contract)


@action("contract.deadline", needs=Can.MEMBER)
def close_at_deadline(op: Operation, *, contract: Contract) -> None:
    require_stage(contract, Contract.Stage.BIDDING)
    if not contract.deadline or op.now < contract.deadline:
        raise Conflict(f"No deadline of {contract} has come.")
    op.outcome.actor = "The clock"
    op.save(contract, deadline=None)
    record(op, contract, f"The deadline for {contract} passed")
    _close(op, contract)
