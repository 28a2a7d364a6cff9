"""What the views of every feature share: access, rendering, and the life of a form."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar
from uuid import UUID, uuid4

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods
from django_htmx.middleware import HtmxDetails

from accounts.models import User
from campaigns.core.access import commands, member_of, row_in
from campaigns.core.action import Action
from campaigns.core.errors import Conflict, Forbidden, KeyReused, Overridable, PriceChanged
from campaigns.core.forms import LONGEST_REASON, ActionForm
from campaigns.core.models import Campaign, Entry, Force, Member, Row
from campaigns.core.operation import ABSENT, RULED, Call, digest, earlier_entry
from campaigns.core.outcome import Outcome
from rules.refusal import Refusal

R = TypeVar("R", bound=Row)
FormFactory = Callable[[Any], ActionForm]
_NOT_THE_REQUEST = ("csrfmiddlewaretoken", "key", "shown", "seen")


class CampaignRequest(HttpRequest):
    user: User
    member: Member
    campaign: Campaign
    htmx: HtmxDetails
    # What a GM could have a word on, as the actions tried so far have found.
    offered: dict[str, str]


@dataclass(frozen=True)
class ByApi:
    """`request.by_api`, when the API runs a page's view. With no `price` the caller agrees to any. `form_only` spares
    a GET its preview."""

    fingerprint: str
    price: str | None
    form_only: bool = False


class Undrawn(HttpResponse):
    """What the API gets in place of a page."""

    def __init__(self, values: dict[str, Any], status: int) -> None:
        super().__init__(status=status)
        self.values = values


def _by_api(request: HttpRequest) -> ByApi | None:
    return getattr(request, "by_api", None)


def _fingerprint(request: HttpRequest) -> str:
    if api := _by_api(request):
        return api.fingerprint
    values = sorted((name, values) for name, values in request.POST.lists() if name not in _NOT_THE_REQUEST)
    return digest(repr((request.path, values)))


def is_preview(request: HttpRequest) -> bool:
    return "preview" in request.POST


def _line(request: HttpRequest, name: str, default: str = "") -> str:
    return " ".join(request.POST.get(name, default).replace("\0", "").split())[:LONGEST_REASON]


def call_from(request: HttpRequest, campaign: Campaign, *, priced: bool = True) -> Call:
    assert isinstance(request.user, User)
    key = request.POST.get("key") or uuid4().hex
    shown = api.price if (api := _by_api(request)) else request.POST.get("shown", "")
    return Call(
        campaign,
        request.user,
        key,
        _fingerprint(request),
        shown if priced else None,
        overruling=_line(request, "overruling") or _line(request, "word-reason"),
        figures={name: typed for name in RULED if (typed := _line(request, f"word-{name}"))},
        standing_in=_line(request, "word-standing_in", ABSENT),
        offered=getattr(request, "offered", {}),
        member=getattr(request, "member", None),
    )


def safe_next(request: HttpRequest) -> str:
    wanted = request.POST.get("next") or request.GET.get("next", "")
    local = wanted.startswith("/") and wanted.isprintable() and len(wanted) < 1000
    return wanted if local and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None) else ""


def done(request: HttpRequest, entry: Entry) -> HttpResponse:
    if entry.undone_by_id:
        messages.info(request, f"That was sent before and has been undone since, so nothing changed: {entry.summary}.")
    else:
        messages.success(request, f"{entry.summary}.", extra_tags="" if entry.final else entry.path)
    return HttpResponseRedirect(safe_next(request) or entry.page or entry.campaign.path)


def repeated(request: HttpRequest) -> HttpResponse | None:
    """The first answer to a form that is sent again. It comes before validation, which the first sending may have
    made impossible."""
    if not request.POST.get("key") or is_preview(request):
        return None
    assert isinstance(request.user, User)
    try:
        entry = earlier_entry(request.user, request.POST["key"], _fingerprint(request))
    except Conflict:
        return None
    return done(request, entry) if entry else None


def campaign_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Turns the route's `campaign_id` into `request.member` and `request.campaign`."""

    @login_required
    @require_http_methods(["GET", "HEAD", "POST"])
    @wraps(view)
    def checked(request: Any, campaign_id: UUID, **kwargs: Any) -> HttpResponse:
        if response := repeated(request):
            return response
        request.member = member_of(request.user, campaign_id)
        request.campaign, request.offered = request.member.campaign, {}
        response = view(request, **kwargs)
        patch_cache_control(response, private=True, no_cache=True)
        patch_vary_headers(response, ["HX-Request"])
        return response

    return checked


def find(request: CampaignRequest, rows: type[R] | QuerySet[R], pk: UUID) -> R:
    return row_in(request.member, rows, pk)


def require_gm(request: CampaignRequest) -> None:
    if not request.member.is_gm:
        raise PermissionDenied("Only a GM can do that.")


def require_command(request: CampaignRequest, force: Force) -> Force:
    if not commands(request.member, force):
        disbanded = force.stage == Force.Stage.DISBANDED
        raise PermissionDenied(
            f"{force} has disbanded." if disbanded else f"Only its players and a GM act for {force}."
        )
    return force


def commanded_force(request: CampaignRequest, force_id: UUID) -> Force:
    return require_command(request, find(request, Force, force_id))


def page(request: CampaignRequest, template: str, *, status: int = 200, **context: Any) -> HttpResponse:
    """`section` in the context names the part of the menu to mark."""
    if _by_api(request):
        return Undrawn(context, status)
    return render(request, template, {"campaign": request.campaign, "member": request.member, **context}, status=status)


def paged(request: HttpRequest, rows: Any, each: int = 40) -> Page:
    return Paginator(rows, each).get_page(request.GET.get("page", "1")[:12])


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
    if (api := _by_api(request)) and api.form_only:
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
        elif refusal.field is None:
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
