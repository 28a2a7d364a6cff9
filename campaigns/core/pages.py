"""What the views of every feature share: access, rendering, and the answer to a form that is sent twice."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Protocol, TypeVar
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods
from django_htmx.middleware import HtmxDetails

from accounts.links import is_local
from accounts.models import User
from campaigns.core.access import commands, member_of, row_in
from campaigns.core.call import digest, earlier_entry
from campaigns.core.errors import GMS_ONLY, ONLY_WATCHES, Conflict
from campaigns.core.models import Campaign, Entry, Force, Member, Row
from campaigns.core.redraws import STAMP, add_counts

R = TypeVar("R", bound=Row)
Reply = TypeVar("Reply", bound=HttpResponseBase)
_NOT_THE_REQUEST = ("csrfmiddlewaretoken", "key", "shown", "seen", "drawn")


class Asker(Protocol):
    """A page's request, or a command's `Visit`."""

    member: Member

    @property
    def campaign(self) -> Campaign: ...


class CampaignRequest(HttpRequest):
    user: User
    member: Member
    campaign: Campaign
    htmx: HtmxDetails
    # What a GM could have a word on, as the actions tried so far have found.
    offered: dict[str, str]


def fingerprint_of(request: HttpRequest) -> str:
    values = sorted((name, values) for name, values in request.POST.lists() if name not in _NOT_THE_REQUEST)
    return digest(repr((request.path, values)))


def is_preview(request: HttpRequest) -> bool:
    return "preview" in request.POST


def safe_next(request: HttpRequest) -> str:
    wanted = request.POST.get("next") or request.GET.get("next", "")
    return wanted if is_local(wanted) else ""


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
        entry = earlier_entry(request.user, request.POST["key"], fingerprint_of(request))
    except Conflict:
        return None
    return done(request, entry) if entry else None


def campaign_view(view: Callable[..., Reply]) -> Callable[..., Reply | HttpResponse]:
    """Turns the route's `campaign_id` into `request.member` and `request.campaign`."""

    @login_required
    @require_http_methods(["GET", "HEAD", "POST"])
    @wraps(view)
    def checked(request: Any, campaign_id: UUID, **kwargs: Any) -> Reply | HttpResponse:
        if earlier := repeated(request):
            return earlier
        request.member = member_of(request.user, campaign_id)
        request.campaign, request.offered = request.member.campaign, {}
        response: Reply | HttpResponse = view(request, **kwargs)
        if isinstance(response, HttpResponseRedirect) and request.htmx and is_preview(request):
            # The browser would follow it, and draw a whole page where the bill belongs.
            response = render(request, "core/_step_over.html", {"onward": response.url})
        if STAMP in request.headers:
            add_counts(response, request.member)
        patch_cache_control(response, private=True, no_cache=True)
        patch_vary_headers(response, ["HX-Request"])
        return response

    return checked


def find(asker: Asker, rows: type[R] | QuerySet[R], pk: UUID) -> R:
    return row_in(asker.member, rows, pk)


def require_player(asker: Asker) -> None:
    if not asker.member.plays:
        raise PermissionDenied(ONLY_WATCHES)


def require_gm(asker: Asker) -> None:
    if not asker.member.is_gm:
        raise PermissionDenied(GMS_ONLY)


def require_command(asker: Asker, force: Force) -> Force:
    if not commands(asker.member, force):
        disbanded = force.stage == Force.Stage.DISBANDED
        raise PermissionDenied(
            f"{force} has disbanded." if disbanded else f"Only its players and a GM act for {force}."
        )
    return force


def commanded_force(asker: Asker, force_id: UUID) -> Force:
    return require_command(asker, find(asker, Force, force_id))


def page(request: CampaignRequest, template: str, *, status: int = 200, **context: Any) -> HttpResponse:
    """`section` in the context names the part of the menu to mark."""
    return render(request, template, {"campaign": request.campaign, "member": request.member, **context}, status=status)


def attachment(name: str, content: str | bytes, content_type: str) -> HttpResponse:
    """A file for the browser to save."""
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


def paged(request: HttpRequest, rows: Any, each: int = 40) -> Page:
    return Paginator(rows, each).get_page(request.GET.get("page", "1")[:12])
