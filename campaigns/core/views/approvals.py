from functools import partial
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse

from campaigns.core import approvals
from campaigns.core.access import commands
from campaigns.core.form_pages import answer, attempt, form_page
from campaigns.core.forms import ReasonForm
from campaigns.core.models import Approval
from campaigns.core.pages import CampaignRequest, campaign_view, find, require_command
from campaigns.core.views.forms import ApproveForm


def _find(request: CampaignRequest, approval_id: UUID) -> Approval:
    return find(request, Approval.objects.select_related("force", "asker"), approval_id)


@campaign_view
def approval(request: CampaignRequest, approval_id: UUID) -> HttpResponse:
    """Shows a request to anyone; a POST approves it. The request carries its own price."""
    found, member = _find(request, approval_id), request.member
    form = partial(ApproveForm, retargets=member.is_gm and approvals.REQUESTS[found.kind].retargets)
    result = attempt(request, approvals.approve, form, {"approval": found}, priced=False)
    # The form has a field of its own for that.
    request.offered.pop("target", None)
    waiting = found.status == Approval.Status.WAITING
    return answer(
        request,
        result,
        "core/approval.html",
        approval=found,
        title="Request",
        may_answer=waiting and approvals.may_answer(member, found),
        may_withdraw=waiting and commands(member, found.force),
    )


@campaign_view
def decline(request: CampaignRequest, approval_id: UUID) -> HttpResponse:
    found = _find(request, approval_id)
    if not approvals.may_answer(request.member, found):
        raise PermissionDenied("That request is not waiting for you.")
    return form_page(
        request,
        approvals.decline,
        ReasonForm,
        {"approval": found},
        title="Decline this request?",
        intro=f"{found.force} asks to {found}. Declining costs them nothing.",
        submit="Decline",
        back=request.campaign,
        danger=True,
        quiet=True,
    )


@campaign_view
def withdraw(request: CampaignRequest, approval_id: UUID) -> HttpResponse:
    found = _find(request, approval_id)
    require_command(request, found.force)
    return form_page(
        request,
        approvals.withdraw,
        fixed={"approval": found},
        title="Withdraw this request?",
        intro=f"{found.force} asks to {found}.",
        submit="Withdraw",
        back=found.force,
        quiet=True,
    )
