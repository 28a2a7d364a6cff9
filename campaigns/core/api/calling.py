"""One API call to a command: its JSON goes into the command's form, and what comes of that goes back as JSON."""

import json
import re
from dataclasses import replace
from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from django.http import Http404
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.links import absolute
from accounts.models import User
from campaigns.core.access import member_of
from campaigns.core.api.shapes import ROOT, Bill, call_at
from campaigns.core.api.translation import body_of, default_of, described, form_data, problem_in, require_known, text_of
from campaigns.core.api_base import refuse_a_preview, status_of, written
from campaigns.core.call import ABSENT, RULED, Call, digest, earlier_entry
from campaigns.core.commands import Command, NoForm, NotOpen, Visit
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.forms import LONGEST_REASON
from campaigns.core.tasks import Attempt, Done, Submission, Task
from rules.refusal import Refusal

WORD = ("reason", *RULED, "standing_in")


def key_of(request: Request) -> str:
    return request.headers.get("Idempotency-Key") or uuid4().hex


def fingerprint_of(request: Request, body: dict[str, Any]) -> str:
    """Of what was sent, not of the defaults, which the first sending may change."""
    query = sorted(each for each in request.query_params.lists() if each[0] != "price")
    return digest(json.dumps([request.path, query, body], sort_keys=True))


def visit_of(request: Request, campaign_id: UUID, extras: dict[str, str] | None = None) -> Visit:
    assert isinstance(request.user, User)
    query = request.query_params.copy()
    query.update(extras or {})
    origin = absolute(request, "/").removesuffix("/")
    return Visit(request.user, member_of(request.user, campaign_id), query, request.FILES, origin)


def refusal_for(request: Request, closed: NotOpen | NoForm) -> Refusal:
    if isinstance(closed, NotOpen):
        where = f"See {call_at(closed.path) or closed.path}"
    else:
        where = f"The page says why: {request.path.removeprefix(ROOT)}"
    return (Refusal if closed.fault else Conflict)(closed.message or f"That step is not open now. {where}")


def _finished(done: Done) -> Response:
    if done.answer is not None:
        return Response(done.answer)
    return Response({"summary": done.summary, "page": done.page, "call": call_at(done.page)})


def _bill(task: Task, result: Attempt) -> dict[str, Any] | None:
    quote = task.quote(result)
    return dict(Bill(quote).data) if quote else None


class CommandCall:
    def __init__(self, command: Command, request: Request, campaign_id: UUID, ids: dict[str, Any]) -> None:
        assert isinstance(request.user, User)
        self.command, self.request, self.user, self.campaign_id, self.ids = (
            command,
            request,
            request.user,
            campaign_id,
            ids,
        )
        self.body = body_of(request) if request.method == "POST" else {}
        self.key, self.fingerprint = key_of(request), fingerprint_of(request, self.body)
        self.extras = [name for name in self.body if name in command.extras or re.fullmatch(command.more_extras, name)]

    def _visit(self) -> Visit:
        return visit_of(self.request, self.campaign_id, {name: text_of(name, self.body[name]) for name in self.extras})

    def _call(self, visit: Visit) -> Call:
        price = self.request.query_params.get("price")
        return Call(visit.campaign, self.user, self.key, self.fingerprint, price, member=visit.member)

    def describe(self) -> Response:
        visit = self._visit()
        call = self._call(visit)
        task, result = self.command.carry_out(visit, self.ids, lambda _: Submission(call))
        form = result.form
        return Response(
            {
                "title": str(task.context.get("title", "")),
                "intro": str(task.context.get("intro", "")),
                "fields": [described(form, name) for name in task.names(form)],
                "preview": _bill(task, result),
                "refusal": result.warning or (form.refusal and form.refusal.message),
                "word": ["reason", *call.offered] if call.offered or result.overridable else [],
                "about": task.about(result),
            }
        )

    def _with_word(self, visit: Visit, word: Any) -> Call:
        if not isinstance(word, dict | None):
            raise ValidationError({"word": [f"Send an object with any of {', '.join(WORD)}."]})
        if word and not visit.member.is_gm:
            raise Forbidden("Only a GM gives `word`.")
        require_known(word or (), WORD, f"`word` takes {', '.join(WORD)}.")
        typed = {name: text_of("word", value) for name, value in (word or {}).items() if value is not None}
        if any(len(text) > LONGEST_REASON for text in typed.values()):
            raise ValidationError({"word": [f"Each part takes {LONGEST_REASON} characters at most."]})
        typed = {name: " ".join(text.replace("\0", "").split()) for name, text in typed.items()}
        figures = {name: typed[name] for name in RULED if typed.get(name)}
        reason, standing_in = typed.get("reason", ""), typed.get("standing_in", ABSENT)
        return replace(self._call(visit), overruling=reason, figures=figures, standing_in=standing_in)

    def _submission(self, visit: Visit, task: Task, *, commits: bool) -> Submission:
        """A field that the caller left out takes its default."""
        blank, body = task.make_form(None), dict(self.body)
        call = self._with_word(visit, body.pop("word", None) if self.command.takes_word else None)
        names = task.names(blank)
        require_known(body, {*names, *self.extras})
        defaults = {name: default_of(blank[name]) for name in names}
        return Submission(call, form_data(blank.fields, {**defaults, **task.carried(), **body}), commits)

    def _attempt(self, *, commits: bool) -> Response:
        visit = self._visit()
        task, result = self.command.carry_out(
            visit, self.ids, lambda task: self._submission(visit, task, commits=commits)
        )
        if result.entry:
            return written(result.entry)
        if result.done:
            return _finished(result.done)
        if commits and (first := self._receipt()):
            return first
        if (form := result.form).errors:
            return Response(problem_in(form) | {"overridable": result.overridable}, status_of(form.refusal))
        if not (bill := _bill(task, result)):
            return Response({"detail": result.warning}, 409)
        if commits:
            detail = "The bill is not the one that `price` stands for. Nothing has happened."
            return Response({"detail": detail, "preview": bill}, 409)
        return Response(bill)

    def _receipt(self) -> Response | None:
        """The first answer, if this very request has been carried out."""
        if self.command.earlier:
            done = self.command.earlier(self._call(self._visit()))
            return _finished(done) if done else None
        entry = earlier_entry(self.user, self.key, self.fingerprint)
        return written(entry) if entry else None

    def send(self) -> Response:
        if not self.command.previews:
            refuse_a_preview(self.request)
        if "preview" in self.request.query_params:
            return self._attempt(commits=False)
        if first := self._receipt():
            return first
        try:
            return self._attempt(commits=True)
        except (Refusal, NotOpen, NoForm, ValidationError, PermissionDenied, Http404):
            # The same request, sent twice at once, may have changed the form between that look and this attempt.
            if first := self._receipt():
                return first
            raise
