"""Steps that the contract actions share."""

from contextlib import nullcontext
from typing import Any

from campaigns.battles.deployment import call_off
from campaigns.battles.models import Battle
from campaigns.contracts.byes import withdraw_bye
from campaigns.contracts.models import Contract, Envelope, Party, Standing
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.models import Force, Seat
from campaigns.core.notify import send_news
from campaigns.core.operation import Operation
from campaigns.core.rights import command, players_of
from campaigns.core.seals import require_insider
from campaigns.roster.models import Crew
from campaigns.roster.selectors import Roster
from campaigns.roster.steps import crews_of, units_of
from rules.refusal import Refusal


def name(op: Operation, party: Party) -> str:
    return op.get(Force, party.force_id).name


def parties_to(op: Operation, contract: Contract) -> list[Party]:
    parties = op.rows(Party, contract=contract)
    op.cache.load(Force, (party.force_id for party in parties))
    return parties


def sides_of(op: Operation, contract: Contract) -> list[Party]:
    """The attacker, then the defender."""
    return sorted((party for party in parties_to(op, contract) if party.side), key=lambda party: party.side)


def envelope_of(op: Operation, party: Party) -> Envelope:
    return next(each for each in op.rows(Envelope, contract=party.contract_id) if each.party_id == party.pk)


def roster_in(op: Operation, force: Force) -> Roster:
    roster = Roster(op.rules, force, units_of(op, force), crews_of(op, force))
    for unit in roster.units:
        # As the selectors give them. The crews have just been read, so this costs no query.
        unit.crew = op.get(Crew, unit.crew_id) if unit.crew_id else None
    return roster


def standing_with(op: Operation, party: Party, faction: str) -> Standing:
    """Unsaved, if the company has never worked for that faction."""
    found = op.rows(Standing, force=party.force_id, faction=faction)
    return found[0] if found else Standing(force_id=party.force_id, faction=faction)


def require_stage(contract: Contract, stage: Contract.Stage) -> None:
    if contract.void:
        raise Conflict(f"{contract} is void.")
    if contract.stage != stage:
        raise Conflict(f"{contract} is at another step: {contract.get_stage_display().lower()}.")


def own_side(op: Operation, contract: Contract, force: Force, stage: Contract.Stage, *, sealed: bool = True) -> Party:
    if sealed:
        require_insider(op, force)
    command(op, force)
    require_stage(contract, stage)
    party = next((party for party in sides_of(op, contract) if party.force_id == force.pk), None)
    if party is None:
        raise Forbidden(f"{force} is neither the attacker nor the defender of {contract}.")
    return party


def bar_to_contracts(
    force: Force, holds: Contract | None, *, must_sell: bool, bought: Battle | None = None, tracks_on: bool = True
) -> str:
    """Completes a sentence that starts with the company's name. `bought` is a track that it has yet to deploy to."""
    if not force.active:
        return "is not in play"
    if force.raised:
        return "was raised for a strategic game, and takes no contracts"
    if holds:
        return f"already holds {holds}"
    if bought:
        return f"has bought {bought}, and must fight that first"
    if must_sell:
        return "must first repay its debt"
    return "has had a contract since its last track" if force.contracted and tracks_on else ""


def share_a_player(op: Operation, one: Force, other: Force) -> bool:
    seats = op.rows(Seat)
    first, second = ({seat.member_id for seat in seats if seat.force_id == force.pk} for force in (one, other))
    return not first.isdisjoint(second)


def require_free(op: Operation, contract: Contract, force: Force) -> None:
    held = op.rows(Party, force=force, open=True)
    holds = op.get(Contract, held[0].contract_id) if held else None
    bought = next((b for b in op.rows(Battle, status=Battle.Status.DEPLOYING) if b.force_id == force.pk), None)
    # The roster is read only for a force that owes.
    must_sell, tracks_on = bool(force.debt) and roster_in(op, force).must_sell, "tracks" in op.campaign.playing
    if bar := bar_to_contracts(force, holds, must_sell=must_sell, bought=bought, tracks_on=tracks_on):
        with op.overridable() if force.active and not (held or force.raised) else nullcontext():
            raise Refusal(f"{force} {bar}.", field="forces")
    for party in parties_to(op, contract):
        if party.force_id != force.pk and share_a_player(op, force, op.get(Force, party.force_id)):
            raise Refusal(f"{force} and {name(op, party)} share a player, and nobody plays both sides.", field="forces")


def admit(op: Operation, contract: Contract, force: Force) -> Party:
    require_free(op, contract, force)
    party = op.save(Party(contract=contract, force=force))
    op.save(Envelope(contract=contract, party=party))
    return party


def record(op: Operation, contract: Contract, summary: str, **answer: Any) -> None:
    op.record(summary, page=contract.path, contract=str(contract.pk), **answer)


def contract_of(op: Operation, battle: Battle) -> Contract:
    for contract in op.rows(Contract, battle=battle):
        return contract
    raise Conflict(f"The signing of {battle} was undone meanwhile, so it has no battle.")


def release(op: Operation, contract: Contract, reason: str = "") -> None:
    """Make it void, and put everything back. No money moves before settlement, so there is none to return."""
    if not contract.void:
        players = [m for p in parties_to(op, contract) if p.open for m in players_of(op, op.get(Force, p.force_id))]
        send_news(op, f"{contract} is void: {reason}", page=contract.path, to=players)
    op.save(contract, void=True, void_reason=contract.void_reason or reason)
    withdraw_bye(op, contract)
    for party in parties_to(op, contract):
        op.save(party, open=False)
        if (force := op.get(Force, party.force_id)).in_battle == str(contract):
            op.save(force, in_battle="")
    if contract.battle_id:
        call_off(op, op.get(Battle, contract.battle_id))
