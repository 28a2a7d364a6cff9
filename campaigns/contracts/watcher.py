"""What contracts have to say about seats, disbanding, undo and deadlines."""

from collections.abc import Iterator
from functools import partial

from django.db.models import Q

from campaigns.contracts.bidding import close_at_deadline
from campaigns.contracts.models import Contract, Party
from campaigns.contracts.steps import name, parties_to, release
from campaigns.core.models import Campaign, Force, Member, Seat
from campaigns.core.operation import Operation
from campaigns.core.watchers import Deadline, Watcher
from rules.refusal import Refusal


class ContractWatcher(Watcher):
    def seating(self, op: Operation, force: Force, member: Member) -> None:
        for party in op.rows(Party, force=force, open=True):
            contract = op.get(Contract, party.contract_id)
            if party.bidding:
                raise Refusal(f"{force} holds sealed choices in {contract}. Nobody can join it until that is over.")
            own = {seat.force_id for seat in op.rows(Seat, member=member)}
            if rival := next((other for other in parties_to(op, contract) if other.force_id in own), None):
                raise Refusal(f"{member} plays {name(op, rival)} in {contract}, and nobody plays both sides.")

    def disbanding(self, op: Operation, force: Force) -> None:
        for party in op.rows(Party, force=force, open=True):
            raise Refusal(f"{force} holds {op.get(Contract, party.contract_id)}. Settle it, or have a GM void it.")

    def undone(self, op: Operation) -> None:
        """What was seen cannot be unseen, so undoing a reveal voids its contract."""
        seen = {entry.answer.get("contract") for entry in op.undoes if entry.revealed}
        touched = Contract.objects.filter(Q(pk__in=op.changed) | Q(battle__in=op.changed), campaign=op.campaign)
        for contract in map(op.cache.keep, touched):
            if contract.retired:
                continue
            if str(contract.pk) in seen and not contract.void:
                op.note(f"That undoes a reveal, so {contract} is void.")
            if contract.void or str(contract.pk) in seen:
                release(op, contract, "A GM undid one of its reveals.")
            elif contract.deadline:
                op.wake_at(contract.deadline)

    def deadlines(self, campaign: Campaign) -> Iterator[Deadline]:
        for contract in Contract.objects.filter(campaign=campaign, stage=Contract.Stage.BIDDING, void=False):
            if contract.deadline:
                yield Deadline(contract.deadline, partial(close_at_deadline, contract=contract))
