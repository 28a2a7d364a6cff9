"""The life of a form that calls an action: its live bill, its errors, and a GM's word on it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from django.http import HttpRequest, HttpResponse

from accounts.models import User
from campaigns.core.action import Action
from campaigns.core.call import ABSENT, RULED, Call
from campaigns.core.errors import Forbidden, KeyReused, NothingAsked, Overridable, PriceChanged
from campaigns.core.forms import LONGEST_REASON, ActionForm
from campaigns.core.models import Campaign, Entry
from campaigns.core.outcome import Outcome
from campaigns.core.pages import CampaignRequest, by_api_of, done, fingerprint_of, is_preview, page, safe_next
from rules.refusal import Refusal

FormFactory = Callable[[Any], ActionForm]


def _line(request: HttpRequest, name: str, default: str = "") -> str:
    return " ".join(request.POST.get(name, default).replace("\0", "").split())[:LONGEST_REASON]


def call_from(request: HttpRequest, campaign: Campaign, *, priced: bool = True) -> Call:
    assert isinstance(request.user, User)
    key = request.POST.get("key") or uuid4().hex
    shown = api.price if (api := by_api_of(request)) else request.POST.get("shown", "")
    return Call(
        campaign,
        request.user,
        key,
        fingerprint_of(request),
        shown if priced else None,
        overruling=_line(request, "overruling") or _line(request, "word-reason"),
        figures={name: typed for name in RULED if (typed := _line(request, f"word-{name}"))},
        standing_in=_line(request, "word-standing_in", ABSENT),
        offered=getattr(request, "offered", {}),
        member=getattr(request, "member", None),
    )


def refuse(form: ActionForm, refusal: Refusal) -> int:
    """Put the refusal beside its field, and give the status to answer with."""
    form.refusal = refusal
    form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)
    return 403 if isinstance(refusal, Forbidden) else 400


def _untouched(form: ActionForm) -> dict[str, Any]:
    """What the browser would send if nothing were changed."""
    data = {}
    for field in form:
        value = field.value()
        if value is None and getattr(field.field.widget, "input_type", "") == "select":
            value = next(iter(field.field.widget.choices), [None])[0]
        data[field.html_name] = value
    return data


@dataclass
class Attempt:
    """A form, and what came of it."""

    form: ActionForm
    entry: Entry | None = None
    outcome: Outcome | None = None
    warning: str = ""
    status: int = 200
    overridable: bool = False


def attempt(
    request: CampaignRequest, action: Action, make_form: FormFactory, fixed: dict[str, Any], *, priced: bool = True
) -> Attempt:
    """Carry out a POST. Preview a GET's defaults, or a POST that asks for that."""
    posted = request.method == "POST"
    form = make_form(request.POST if posted else None)
    if (api := by_api_of(request)) and api.form_only:
        return Attempt(form)
    filled = form if posted else make_form(_untouched(form))
    result, call = Attempt(form), call_from(request, request.campaign, priced=priced)
    if not filled.is_valid():
        result.status = 400 if posted else 200
        return result
    arguments = {**filled.arguments(), **fixed}
    try:
        if posted and not is_preview(request):
            result.entry = action(call, **arguments)
        else:
            result.outcome = action.preview(call, **arguments)
    except PriceChanged as changed:
        result.outcome = changed.outcome
        result.warning = changed.message if call.shown else "Nothing has happened yet. Check the bill, and confirm."
    except KeyReused as refusal:
        # With the bill on screen, sending it anew takes one tap.
        result.status = refuse(form, refusal)
        with suppress(Refusal):
            result.outcome = action.preview(call, **arguments)
    except Refusal as refusal:
        result.overridable = isinstance(refusal, Overridable)
        if posted:
            result.status = refuse(form, refusal)
        elif refusal.field is None and not isinstance(refusal, NothingAsked):
            result.warning = refusal.message
    return result


@dataclass(frozen=True)
class WordField:
    name: str
    label: str
    value: str
    numeric: bool = False


def _word_fields(request: CampaignRequest) -> list[WordField]:
    """What the form has had so far stays, even if this attempt did not get as far."""
    if not request.member.is_gm:
        return []
    offered = {name: "" for name in (*RULED, "standing_in") if f"word-{name}" in request.POST} | request.offered
    fields = [
        WordField(f"word-{name}", f"Set the {name}" + f", in {unit}" * bool(unit), _line(request, f"word-{name}"), True)
        for name, unit in offered.items()
        if name in RULED
    ]
    if fields:
        fields.append(WordField("word-reason", "Why it changes", _line(request, "word-reason")))
    if "standing_in" in offered:
        label = f"Why you act for {offered['standing_in'] or 'this force'}"
        fields.append(WordField("word-standing_in", label, _line(request, "word-standing_in", ABSENT)))
    return fields


def answer(request: CampaignRequest, result: Attempt, template: str, **context: Any) -> HttpResponse:
    if result.entry:
        return done(request, result.entry)
    context.update(form=result.form, outcome=result.outcome, warning=result.warning, next=safe_next(request))
    word = _word_fields(request)
    context.update(overridable=result.overridable, longest_reason=LONGEST_REASON, word=word)
    context.update(word_grew=any(field.name not in request.POST for field in word))
    context.update(word_open=any(field.value != (ABSENT if "standing" in field.name else "") for field in word))
    if request.htmx and is_preview(request):
        return page(request, "core/_preview.html", **context)
    return page(request, template, status=result.status, **context)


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
    """A form with a live bill, which calls `action` with its arguments and the `fixed` ones.

    The stock template takes `title`, `submit`, and optionally `intro`, `back` (a row or a path), `force` (whose purse
    to show), `danger`, and `quiet` (no bill). `priced=False` lets one tap on another page send it.
    """
    return answer(request, attempt(request, action, make_form, fixed or {}, priced=priced), template, **context)
