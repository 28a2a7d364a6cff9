"""Archiving a campaign, and reopening it. `operation()` refuses every change in between."""

from campaigns.core.action import action
from campaigns.core.errors import Conflict
from campaigns.core.models import Letter, Notice
from campaigns.core.operation import Can, Operation
from campaigns.transfer.policies import policies


@action("campaign.archive", needs=Can.GM, final=True)
def archive(op: Operation) -> None:
    op.save(op.campaign, archived_at=op.now)
    if not op.previewing:
        Notice.objects.filter(member__campaign=op.campaign).delete()
        Letter.objects.filter(campaign=op.campaign).exclude(status=Letter.Status.SENT).delete()
    op.record(f"{op.member} archived {op.campaign}", page=op.campaign.path)


@action("campaign.reopen", needs=Can.GM, final=True)
def reopen(op: Operation) -> None:
    if not (since := op.campaign.archived_at):
        raise Conflict(f"{op.campaign} is not archived.")
    op.save(op.campaign, archived_at=None)
    # Its units may have builds to gain.
    op.wake_at(op.now)
    for row in (row for policy in policies().values() if policy.timed for row in op.rows(policy.model)):
        if row.live and row.deadline:
            op.wake_at(deadline := row.deadline + (op.now - since))
            op.save(row, deadline=deadline)
            op.note(f"The clock of {row} stood still, and runs again.")
    op.record(f"{op.member} reopened {op.campaign}", page=op.campaign.path)
