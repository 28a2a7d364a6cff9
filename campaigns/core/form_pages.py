"""For the views that are not commands yet."""

from typing import Any

from django.http import HttpResponse

from campaigns.core.action import Action
from campaigns.core.command_pages import call_from as page_call
from campaigns.core.command_pages import draw
from campaigns.core.forms import ActionForm
from campaigns.core.pages import CampaignRequest, by_api_of, is_preview
from campaigns.core.tasks import Attempt as Attempt
from campaigns.core.tasks import FormFactory as FormFactory
from campaigns.core.tasks import Submission, Task
from campaigns.core.tasks import refuse as refuse


def call_from(request: Any, campaign: Any, *, priced: bool = True) -> Any:
    from dataclasses import replace

    call = page_call(request, campaign, priced=priced)
    return replace(call, shown=api.price) if priced and (api := by_api_of(request)) else call


def attempt(
    request: CampaignRequest, action: Action, make_form: FormFactory, fixed: dict[str, Any], *, priced: bool = True
) -> Attempt:
    posted = request.method == "POST"
    if (api := by_api_of(request)) and api.form_only:
        return Attempt(make_form(None))
    data, commits = request.POST if posted else None, posted and not is_preview(request)
    submission = Submission(call_from(request, request.campaign), data, commits)
    return Task(action, make_form, fixed, priced=priced).attempt(submission)


def answer(request: CampaignRequest, result: Attempt, template: str, **context: Any) -> HttpResponse:
    return draw(request, result, template, context)


def form_page(
    request: CampaignRequest,
    action: Action,
    make_form: FormFactory = ActionForm,
    fixed: dict[str, Any] | None = None,
    *,
    template: str = "core/form.html",
    priced: bool = True,
    **context: Any,
) -> HttpResponse:
    return answer(request, attempt(request, action, make_form, fixed or {}, priced=priced), template, **context)
