"""Serves a command as a page: its form, its live bill, its errors, and a GM's word on it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import URLPattern, path

from accounts.links import absolute
from accounts.models import User
from campaigns.core.call import ABSENT, RULED, Call
from campaigns.core.commands import Command, Download, NoForm, NotOpen, Visit
from campaigns.core.forms import LONGEST_REASON
from campaigns.core.models import Campaign
from campaigns.core.pages import CampaignRequest, campaign_view, done, fingerprint_of, is_preview, page, safe_next
from campaigns.core.tasks import Attempt, Done, Submission


def _line(request: HttpRequest, name: str, default: str = "") -> str:
    return " ".join(request.POST.get(name, default).replace("\0", "").split())[:LONGEST_REASON]


def call_from(request: HttpRequest, campaign: Campaign, *, priced: bool = True) -> Call:
    assert isinstance(request.user, User)
    return Call(
        campaign,
        request.user,
        request.POST.get("key") or uuid4().hex,
        fingerprint_of(request),
        request.POST.get("shown", "") if priced else None,
        overruling=_line(request, "overruling") or _line(request, "word-reason"),
        figures={name: typed for name in RULED if (typed := _line(request, f"word-{name}"))},
        standing_in=_line(request, "word-standing_in", ABSENT),
        offered=getattr(request, "offered", {}),
        member=getattr(request, "member", None),
    )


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


def _finished(request: HttpRequest, result: Done) -> HttpResponse:
    if result.summary:
        messages.success(request, result.summary)
    return HttpResponseRedirect(safe_next(request) or result.page)


def draw(request: CampaignRequest, result: Attempt, template: str, context: dict[str, Any]) -> HttpResponse:
    if result.entry:
        return done(request, result.entry)
    if result.done:
        return _finished(request, result.done)
    word = _word_fields(request)
    context = {
        **context,
        "form": result.form,
        "outcome": result.outcome,
        "warning": result.warning,
        "next": safe_next(request),
        "overridable": result.overridable,
        "longest_reason": LONGEST_REASON,
        "word": word,
        "word_grew": any(field.name not in request.POST for field in word),
        "word_open": any(field.value != (ABSENT if "standing" in field.name else "") for field in word),
        **result.context,
    }
    if request.htmx and is_preview(request):
        response = page(request, context.get("preview_template", "core/_preview.html"), **context)
    else:
        response = page(request, template, status=result.status, **context)
    for name, value in result.headers.items():
        response[name] = value
    return response


def _visit(request: CampaignRequest, extras: tuple[str, ...] = ()) -> Visit:
    query = request.GET.copy()
    for name in extras:
        query.setlist(name, request.POST.getlist(name))
    origin = absolute(request, "/").removesuffix("/")
    return Visit(request.user, request.member, query, request.FILES, origin, posted=request.method == "POST")


def _serve(command: Command, request: CampaignRequest, ids: dict[str, Any]) -> HttpResponse:
    extras = tuple(name for name in request.POST if name in command.extras or re.fullmatch(command.more_extras, name))
    visit = _visit(request, extras)
    commits = visit.posted and not is_preview(request)
    if commits and command.earlier and (first := command.earlier(call_from(request, request.campaign))):
        return _finished(request, first)
    task, result = command.carry_out(
        visit,
        ids,
        lambda _: Submission(
            call_from(request, visit.campaign),
            request.POST if visit.posted else None,
            commits,
            interactive=True,
            in_place=bool(request.htmx),
        ),
    )
    return draw(request, result, task.template, task.context)


def _send(download: Download, request: CampaignRequest, ids: dict[str, Any]) -> HttpResponse:
    if download.chooser and download.parameters.keys().isdisjoint(request.GET):
        return download.chooser(request, **ids)
    return download.make(_visit(request), **ids)


def _page_of(command: Command | Download) -> URLPattern:
    @campaign_view
    def view(request: CampaignRequest, **ids: Any) -> HttpResponse:
        try:
            return _serve(command, request, ids) if isinstance(command, Command) else _send(command, request, ids)
        except NotOpen as closed:
            if closed.message and not (request.htmx and is_preview(request)):
                messages.add_message(request, messages.ERROR if closed.fault else messages.INFO, closed.message)
            return HttpResponseRedirect(closed.path)
        except NoForm as explained:
            return page(request, explained.template, **{"why": explained.message, **explained.context})

    return path(command.route, view, name=command.name)


def pages_of(commands: Iterable[Command | Download]) -> list[URLPattern]:
    return [_page_of(command) for command in commands if isinstance(command, Download) or command.has_page]
