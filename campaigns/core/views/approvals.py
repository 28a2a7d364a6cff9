from functools import partial
from uuid import UUID

from django.core.exceptions import PermissionDenied

from campaigns.core import approvals
from campaigns.core.access import commands
from campaigns.core.commands import Visit, command
from campaigns.core.forms import ReasonForm
from campaigns.core.models import Approval
from campaigns.core.pages import find, require_command
from campaigns.core.tasks import Attempt, Submission, Task
from campaigns.core.views.forms import ApproveForm


def _find(visit: Visit, approval_id: UUID) -> Approval:
    return find(visit, Approval.objects.select_related("force", "asker"), approval_id)


class Approve(Task):
    def attempt(self, submission: Submission) -> Attempt:
        result = super().attempt(submission)
        # The form has a field of its own for that.
        submission.call.offered.pop("target", None)
        return result


@command("requests/<uuid:approval_id>/", "approval", "Grant a request", "Journal", ApproveForm)
def approval(visit: Visit, approval_id: UUID) -> Task:
    """Shows a request to anyone; sending it approves it. The request carries its own price."""
    found, member = _find(visit, approval_id), visit.member
    waiting = found.status == Approval.Status.WAITING
    return Approve(
        approvals.approve,
        partial(ApproveForm, retargets=member.is_gm and approvals.requests()[found.kind].retargets),
        {"approval": found},
        template="core/approval.html",
        priced=False,
        approval=found,
        title="Request",
        section="home",
        may_answer=waiting and approvals.may_answer(member, found),
        may_withdraw=waiting and commands(member, found.force),
    )


@command("requests/<uuid:approval_id>/decline/", "decline", "Decline a request", "Journal", ReasonForm)
def decline(visit: Visit, approval_id: UUID) -> Task:
    found = _find(visit, approval_id)
    if not approvals.may_answer(visit.member, found):
        raise PermissionDenied("That request is not waiting for you.")
    return Task(
        approvals.decline,
        ReasonForm,
        {"approval": found},
        title="Decline this request?",
        intro=f"{found.force} asks to {found}. Declining costs them nothing.",
        submit="Decline",
        back=visit.campaign,
        danger=True,
        quiet=True,
        section="home",
    )


@command("requests/<uuid:approval_id>/withdraw/", "withdraw", "Withdraw a request", "Journal")
def withdraw(visit: Visit, approval_id: UUID) -> Task:
    found = _find(visit, approval_id)
    require_command(visit, found.force)
    return Task(
        approvals.withdraw,
        fixed={"approval": found},
        title="Withdraw this request?",
        intro=f"{found.force} asks to {found}.",
        submit="Withdraw",
        back=found.force,
        quiet=True,
        section="home",
    )
