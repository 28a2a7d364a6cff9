"""What contracts wait for."""

from collections.abc import Iterator
from functools import partial
from uuid import UUID

from campaigns.battles.models import Battle
from campaigns.contracts import display
from campaigns.contracts.models import Bye, Contract, Envelope, Party
from campaigns.contracts.prompts import next_step, prompt_for
from campaigns.contracts.selectors import (
    ContractReader,
    SeenContract,
    bars_to_contracts,
    current_byes,
    live_contracts,
    recent_voids,
)
from campaigns.core.models import Campaign, Force, Member, Seat
from campaigns.core.situation import Situation, follows
from campaigns.core.todos import Rank, Todo
from campaigns.roster.models import Crew, Unit
from campaigns.roster.todos import summaries_in


@follows(Contract, Party, Envelope, Battle, Force, Seat, Member, Unit, Crew)
def _live(situation: Situation) -> ContractReader:
    return ContractReader(live_contracts(situation.campaign.pk))


def _free(situation: Situation) -> list[Force]:
    bars = bars_to_contracts(situation.campaign, situation.read(summaries_in).values())
    return [force for force, bar in bars.items() if not bar]


@follows(Bye, Contract, Force)
def _byes(situation: Situation) -> list[Bye]:
    return list(current_byes(situation.campaign))


@follows(Contract)
def _any_void(situation: Situation) -> bool:
    return Contract.objects.filter(campaign=situation.campaign, void=True).exists()


def _voids(situation: Situation) -> list[Party]:
    return recent_voids(situation.campaign) if situation.read(_any_void) else []


def _free_of(situation: Situation, member: Member) -> list[Force]:
    return [force for force in situation.forces_of(member) if force in situation.read(_free)]


def _own_step(situation: Situation, seen: SeenContract, member: Member) -> Todo | None:
    contract, mine = seen.contract, seen.mine
    force = mine.party.force if mine and mine.party.open else None
    todo = partial(Todo, deadline=contract.deadline, about=contract.pk, force=force)
    # What a battle asks of a GM is among the battles' own to-dos.
    prompt = prompt_for(seen) if contract.battle else next_step(seen, member)
    if prompt and prompt.urgent:
        return todo("contract", str(contract), prompt.text, prompt.button, prompt.path, rank=Rank.PRESSING)
    if prompt:
        return todo("clock", str(contract), prompt.text, "View", contract.path, waits_for_others=True)
    if contract.takes_all_comers and any(not mine or mine.party.force == f for f in _free_of(situation, member)):
        return todo("contract", str(contract), f"On the open board: {contract.tons} tons.", "View", contract.path)
    return None


def _with_a_player(situation: Situation) -> set[UUID | None]:
    """The contracts that are due on the list of someone who plays a force."""
    players = {seat.member for seat in situation.seats if seat.member.plays}
    steps = (
        _own_step(situation, seen, member)
        for member in players
        for seen in situation.read(_live).seen_by(situation.seats_of(member))
    )
    return {step.about for step in steps if step and step.due}


def _gm_step(situation: Situation, seen: SeenContract, own: Todo | None) -> Todo | None:
    """A GM sees every contract, so as to notice a silent player, and is asked about one that no player can move."""
    contract, waits = seen.contract, display.waits_for(seen)
    todo = partial(Todo, deadline=contract.deadline, about=contract.pk, button="View", path=contract.path)
    if contract.battle and contract.battle.status == Battle.Status.DISPUTED:
        return own
    if not contract.battle and contract.pk not in situation.read(_with_a_player):
        return todo("contract", str(contract), f"{waits} No player has a step to take.", rank=Rank.GM)
    return own or todo("clock", str(contract), waits, waits_for_others=True)


def _news(situation: Situation, member: Member) -> Iterator[Todo]:
    own, board = situation.seats_of(member), situation.campaign.url("contracts")
    for bye in (bye for bye in situation.read(_byes) if bye.force_id in own):
        detail = "It sits this league night out, which counts as one track for repairs and healing."
        yield Todo("clock", f"{bye.force} has a bye", detail, "View", board, routine=True, force=bye.force)
    for party in (party for party in situation.read(_voids) if party.force_id in own):
        void = party.contract
        yield Todo("alert", f"{void} is void", void.void_reason, "View", void.path, routine=True, force=party.force)


def todos(situation: Situation, member: Member) -> Iterator[Todo]:
    playing = situation.campaign.playing
    for seen in situation.read(_live).seen_by(situation.seats_of(member)):
        step = _own_step(situation, seen, member)
        if member.is_gm and not (step and step.due):
            step = _gm_step(situation, seen, step)
        if step:
            yield step
    if "fortune" in playing:
        yield from _news(situation, member)
    if "fortune" in playing and "tracks" not in playing and (free := _free_of(situation, member)):
        title, path = f"{free[0]} is free for a contract", situation.campaign.url("contract_new")
        yield Todo("contract", title, "Roll one, and invite a rival.", "Roll a contract", path, routine=True)


def deployed(campaign: Campaign) -> dict[UUID, str]:
    locked = Party.objects.filter(campaign=campaign, open=True, list_locked=True).select_related("contract")
    return {party.force_id: str(party.contract) for party in locked}
