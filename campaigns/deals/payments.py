"""One force pays another: a ransom, a loan repaid, a wager."""

from campaigns.core import approvals
from campaigns.core.action import action
from campaigns.core.models import Approval, Force
from campaigns.core.operation import Operation
from campaigns.core.rights import command
from campaigns.deals.terms import hand_over, require_partners
from rules.refusal import Refusal

LONGEST_PURPOSE = 120


def _pay(op: Operation, approval: Approval) -> None:
    payer, payee = op.get(Force, approval.force_id), op.get(Force, approval.payload["to"])
    amount, reason = approval.payload["amount"], approval.payload["reason"]
    require_partners(payer, payee)
    hand_over(op, payer, payee, amount, reason)
    op.record(f"{payer} paid {payee} {amount:,} {op.campaign.owed_in}: {reason}", page=op.campaign.url("deals"))


PAY = approvals.Request("deal.pay", _pay)


@action("deal.pay")
def pay_force(op: Operation, *, force: Force, to: Force, amount: int, reason: str) -> None:
    command(op, force)
    if amount < 1:
        raise Refusal("Enter 1 or more.", field="amount")
    if not (reason := " ".join(reason.split())) or len(reason) > LONGEST_PURPOSE:
        raise Refusal(f"Say what it is for, in {LONGEST_PURPOSE} characters at most.", field="reason")
    op.outcome.page, op.outcome.answer["request"] = op.campaign.url("deals"), None
    summary = f"pay {to} {amount:,} {op.campaign.owed_in}: {reason}"
    approvals.ask_gm(op, PAY, force, summary, {"to": str(to.pk), "amount": amount, "reason": reason})
