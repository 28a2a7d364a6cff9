"""What contracts wait for."""

from collections.abc import Iterator
from functools import partial

from campaigns.contracts.models import Contract
from campaigns.contracts.prompts import gm_prompt, prompt_for
from campaigns.contracts.selectors import Dossier
from campaigns.core.models import Member
from campaigns.core.todos import Todo
from campaigns.tracks.position import Position


def contract_steps(live: list[Dossier], member: Member, own: list[Position]) -> Iterator[Todo]:
    """`own` has the forces that the member plays."""
    held = {each.party.force_id for dossier in live for each in dossier.papers if each.party.open}
    companies = (p for p in own if p.force.active and not p.force.raised)
    free = [p.force for p in companies if p.force.pk not in held and not (p.forced_sale or p.force.contracted)]
    for dossier in live:
        contract = dossier.contract
        todo = partial(Todo, deadline=contract.deadline)
        if prompt := gm_prompt(dossier, member) or prompt_for(dossier):
            way = (prompt.button, prompt.path) if prompt.urgent else ("View", contract.path)
            yield todo("contract" if prompt.urgent else "clock", str(contract), prompt.text, *way)
        elif free and contract.open_board and contract.stage == Contract.Stage.BIDDING and not contract.rebidding:
            yield todo("contract", str(contract), f"On the open board: {contract.tons} tons.", "View", contract.path)
    if free and member.campaign.fortune:
        path = member.campaign.url("contract_new")
        yield Todo(
            "contract",
            f"{free[0]} is free for a contract",
            "Roll one, and invite a rival.",
            "Roll a contract",
            path,
            routine=True,
        )
