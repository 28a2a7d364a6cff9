"""What a contract asks of one viewer next."""

from django.urls import reverse

from campaigns.battles.models import Battle
from campaigns.contracts.bidding import may_close
from campaigns.contracts.models import Contract, Party
from campaigns.contracts.selectors import SeenContract, SeenParty
from campaigns.core.models import Member
from campaigns.core.prompts import Prompt
from rules.names import count, listed


def step_path(route: str, contract: Contract, force_id: object) -> str:
    return reverse(route, args=[contract.campaign_id, contract.pk, force_id])


def _sealing(seen: SeenContract, mine: SeenParty, route: str, what: str, ask: str, button: str) -> Prompt:
    path = step_path(route, seen.contract, mine.party.force_id)
    if mine.waited_for:
        return Prompt(ask, button, path)
    if others := listed(str(each.party) for each in seen.parties if each.waited_for):
        waiting = f"Waiting for {others}."
    elif seen.bids >= 2:
        waiting = "The bids are opened when the bidding closes."
    else:
        waiting = "The contract waits for more bids."
    return Prompt(f"You have answered. {waiting}", f"Change the {what}", path, urgent=False)


def _bidding(seen: SeenContract, mine: SeenParty) -> Prompt:
    contract, party = seen.contract, mine.party
    if contract.rebidding and not party.tied:
        return Prompt("Your bid stands, while the companies that tied bid again.", urgent=False)
    if contract.rebidding:
        least = "" if seen.least_rebid is None else f" It cannot go below the attacker's, {seen.least_rebid:,}."
        return _sealing(seen, mine, "bid", "bid", f"Your bid is tied. Change it, or keep it.{least}", "Bid again")
    path = step_path("bid", contract, party.force_id)
    if seen.short_of_bids and party.bidding:
        text = f"{party} has the only bid. It holds this contract until another company bids or a GM voids it."
        return Prompt(text, "Change the bid", path, urgent=False)
    if seen.short_of_bids:
        text = f"{party} has made no bid, and the contract needs two. You can still bid, or ask a GM to void it."
        return Prompt(f"{text} Until then it can take no other.", "Bid", path)
    ask = f"Name the price of {party} for {contract.tons} tons, in secret. The lowest bid attacks."
    return _sealing(seen, mine, "bid", "bid", ask, "Bid")


def _listing(seen: SeenContract, mine: SeenParty) -> Prompt:
    contract, party = seen.contract, mine.party
    other = next(side.party for side in seen.sides if side is not mine)
    if other.borrowing == Party.Borrowing.ASKED:
        return Prompt("The other side asks to borrow units.", "Answer", step_path("lend", contract, party.force_id))
    if other.more_units == Party.Borrowing.ASKED:
        text = f"The other side asks that each may field more than {contract.most_units} units."
        return Prompt(text, "Answer", step_path("allow_more_units", contract, party.force_id))
    if mine.waited_for and party.force.in_battle:
        text = f"{party} must finish {party.force.in_battle} before it can choose its force."
        return Prompt(text, "To the force", party.force.path)
    if mine.nothing_to_field:
        text = f"{party} has no unit that can go. Repair, crew or buy one, or ask a GM to void the contract."
        return Prompt(text, "To the force", party.force.path)
    ask = f"{party} is the {party.side}. Pick up to {contract.tons} tons, in secret."
    return _sealing(seen, mine, "list", "force", ask, "Choose your force")


def _reporting(battle: Battle, mine: SeenParty) -> Prompt:
    if battle.status == Battle.Status.FIGHTING and battle.dispute:
        return Prompt(f"The report is open again: “{battle.dispute}”", "Report", battle.url("report"))
    if battle.status == Battle.Status.FIGHTING:
        return Prompt("Fight the battle. Either side then files the report.", "Report", battle.url("report"))
    filed = battle.filed_by_id == mine.party.force_id
    if battle.status == Battle.Status.DISPUTED:
        text = f"The report is disputed: “{battle.dispute}” A GM decides."
        return Prompt(text, *(("Take it back", battle.url("reopen")) if filed else ("", "")), urgent=filed)
    if filed:
        return Prompt("Your report waits for the other side.", "Take it back", battle.url("reopen"), urgent=False)
    return Prompt("The other side has filed the report. Confirm it, or dispute it.", "Review", battle.url("agree"))


def prompt_for(seen: SeenContract) -> Prompt | None:
    """For a player of one of its companies."""
    contract, mine = seen.contract, seen.mine
    if mine is None or not mine.party.open:
        return None
    if contract.battle:
        return _reporting(contract.battle, mine)
    if contract.stage == Contract.Stage.BIDDING:
        return _bidding(seen, mine)
    if contract.stage == Contract.Stage.LISTS:
        return _listing(seen, mine)
    if mine.party.owes_support:
        path = step_path("support", contract, mine.party.force_id)
        return Prompt(f"{mine.party} is the weaker side, and gets support.", "Choose support", path)
    ask = f"Both forces are revealed. Spend the clause points of {mine.party}, in secret."
    return _sealing(seen, mine, "clauses", "clauses", ask, "Choose your clauses")


def closing_prompt(seen: SeenContract, member: Member) -> Prompt | None:
    """With no deadline, the open board closes only when its poster says so, or a GM once the poster is gone."""
    contract = seen.contract
    if not (contract.takes_all_comers and seen.bids >= 2 and not contract.deadline and may_close(contract, member)):
        return None
    if contract.poster_id != member.pk and contract.poster.plays:
        return None
    text = f"It has {count(seen.bids, 'bid')} and no deadline. Close the bidding when you expect no more."
    return Prompt(text, "Close the bidding", contract.url("contract_close"))


def gm_prompt(seen: SeenContract, member: Member) -> Prompt | None:
    """What none of its players may be able to move."""
    contract, battle = seen.contract, seen.contract.battle
    if not (member.is_gm and contract.live):
        return None
    if battle and battle.status == Battle.Status.DISPUTED:
        return Prompt(f"Its report is disputed: “{battle.dispute}”", "Decide", battle.url("report"))
    if battle and all(side.deserted for side in seen.sides):
        return Prompt("Nobody plays either side now. Settle it, or void it.", "Open the report", battle.url("report"))
    decide = ("Decide", contract.path)
    if seen.short_of_bids:
        held = listed(str(each.party) for each in seen.parties if each.party.open)
        text = f"It has {count(seen.bids, 'bid')}, and needs two. Wait for another, or void it"
        return Prompt(f"{text} to free {held}." if held else f"{text}.", *decide)
    for each in (each for each in seen.parties if each.waited_for):
        if each.nothing_to_field:
            return Prompt(f"{each.party} has no unit that can go. Wait until it has, or void the contract.", *decide)
        if each.deserted and each.may_be_passed_over:
            path = step_path("pass_over", contract, each.party.force_id)
            return Prompt(f"It waits for {each.party}, which nobody plays now.", f"Pass over {each.party}", path)
    return None


def next_step(seen: SeenContract, member: Member) -> Prompt | None:
    """A GM who plays in it takes their own steps first, but for a dispute."""
    own, as_gm = prompt_for(seen), gm_prompt(seen, member)
    if own and own.urgent and not (as_gm and seen.contract.battle):
        return own
    return as_gm or closing_prompt(seen, member) or own
