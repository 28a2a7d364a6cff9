"""What contracts wait for."""

from collections.abc import Iterator
from functools import partial
from uuid import UUID

from campaigns.battles.todos import open_battles
from campaigns.contracts.models import Contract, Party
from campaigns.contracts.prompts import gm_prompt, prompt_for
from campaigns.contracts.selectors import Cabinet, live_contracts
from campaigns.core.models import Campaign, Force, Member
from campaigns.core.situation import Situation
from campaigns.core.todos import Rank, Todo
from campaigns.roster.todos import rosters_in


def _live(situation: Situation) -> Cabinet:
    return Cabinet(live_contracts(situation.campaign.pk))


def _must_sell(situation: Situation, force: Force) -> bool:
    return situation.read(rosters_in)[force.pk].must_sell and force.pk not in situation.read(open_battles)


def todos(situation: Situation, member: Member) -> Iterator[Todo]:
    live = situation.read(_live).seen_by(situation.seats_of(member))
    held = {each.party.force_id for dossier in live for each in dossier.papers if each.party.open}
    companies = (force for force in situation.forces_of(member) if force.active and not force.raised)
    free = [force for force in companies if not (force.pk in held or force.contracted or _must_sell(situation, force))]
    for dossier in live:
        contract = dossier.contract
        todo = partial(Todo, deadline=contract.deadline, about=contract.pk)
        if (prompt := gm_prompt(dossier, member) or prompt_for(dossier)) and prompt.urgent:
            yield todo("contract", str(contract), prompt.text, prompt.button, prompt.path, rank=Rank.PRESSING)
        elif prompt:
            yield todo("clock", str(contract), prompt.text, "View", contract.path, waits_for_others=True)
        elif free and contract.open_board and contract.stage == Contract.Stage.BIDDING and not contract.rebidding:
            yield todo("contract", str(contract), f"On the open board: {contract.tons} tons.", "View", contract.path)
    if free and member.campaign.fortune:
        title, path = f"{free[0]} is free for a contract", member.campaign.url("contract_new")
        yield Todo("contract", title, "Roll one, and invite a rival.", "Roll a contract", path, routine=True)


def deployed(campaign: Campaign) -> dict[UUID, str]:
    locked = Party.objects.filter(campaign=campaign, open=True, list_locked=True).select_related("contract")
    return {party.force_id: str(party.contract) for party in locked}
