"""A contract never hangs: a GM passes over a silent player, or voids it."""

from campaigns.contracts.bidding import close_if_due
from campaigns.contracts.clauses import seal_clauses
from campaigns.contracts.lists import default_list, seal_list
from campaigns.contracts.models import Contract, Party
from campaigns.contracts.steps import parties_to, record, release
from campaigns.core.action import action
from campaigns.core.errors import Conflict
from campaigns.core.force_actions import require_word
from campaigns.core.models import Force
from campaigns.core.operation import Can, Operation


def keeps_waiting(contract: Contract, party: Party) -> bool:
    waits: dict[str, bool] = {
        Contract.Stage.BIDDING: not party.answered,
        Contract.Stage.LISTS: not party.list_locked,
        Contract.Stage.CLAUSES: not party.clauses_locked,
    }
    return party.open and waits.get(contract.stage, False)


@action("contract.pass_over", needs=Can.GM)
def pass_over(op: Operation, *, contract: Contract, force: Force) -> None:
    party = next((party for party in parties_to(op, contract) if party.force_id == force.pk), None)
    if party is None or not keeps_waiting(contract, party):
        raise Conflict(f"{contract} is not waiting for {force}.")
    record(op, contract, f"{op.member} passed over {force} on {contract}")
    if contract.stage == Contract.Stage.BIDDING:
        op.note(f"{force} is passed over, and {'keeps its first bid' if party.tied else 'makes no bid'}.")
        op.save(party, answered=True)
        close_if_due(op, contract)
    elif contract.stage == Contract.Stage.LISTS:
        op.note(f"{force} is passed over, and sends its strongest units that fit.")
        seal_list(op, contract, party, default_list(op, contract, force))
    else:
        op.note(f"{force} is passed over, and takes no clauses{' and no support' * party.owes_support}.")
        op.save(party, support=[] if party.owes_support else party.support)
        seal_clauses(op, contract, party)


@action("contract.void", needs=Can.GM)
def void_contract(op: Operation, *, contract: Contract, reason: str) -> None:
    if contract.void:
        raise Conflict(f"{contract} is already void.")
    if not contract.live:
        raise Conflict(f"{contract} is settled. Undo its settlement first, and then void it.")
    require_word(op, reason, "void a contract")
    release(op, contract, reason)
    op.note("Its companies are free again, and nobody pays or is paid. Whatever is still sealed stays sealed.")
    record(op, contract, f"{op.member} voided {contract}")
