"""One API call, carried out by a page's own view. The view is asked for its form, and then sent that form filled in."""

import json
from collections.abc import Callable, Collection
from copy import copy
from typing import Any
from uuid import uuid4

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse, QueryDict
from rest_framework.exceptions import ValidationError
from rest_framework.parsers import BaseParser, JSONParser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from campaigns.core.api_base import Written, refuse_a_preview, status_of, written
from campaigns.core.call import RULED, digest, earlier_entry
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.forms import LONGEST_REASON, ActionForm
from campaigns.core.pages import ByApi, Undrawn
from campaigns.hub.api.shapes import ROOT, bill_of, call_at
from campaigns.hub.api.translation import body_of, default_of, described, form_data, problem_in, require_known, text_of
from rules.refusal import Refusal

WORD = ("reason", *RULED, "standing_in")
Values = dict[str, Any]


class _Said(list[tuple[int, str]]):
    """Takes the messages that the next page would show."""

    def add(self, level: int, message: str, extra_tags: str = "") -> None:
        self.append((level, str(message)))


def wants_preview(request: Request) -> bool:
    return "preview" in request.query_params


def key_of(request: Request) -> str:
    return request.headers.get("Idempotency-Key") or uuid4().hex


def fingerprint_of(request: Request, body: Values) -> str:
    """Of what was sent, not of the defaults, which the first sending may change."""
    query = sorted(each for each in request.query_params.lists() if each[0] != "price")
    return digest(json.dumps([request.path, query, body], sort_keys=True))


class Exchange:
    """For a view that ends in `core.form_pages.answer`. `special.py` has the others."""

    answer: Any = Written
    previews = takes_word = True
    parsers: list[type[BaseParser]] = [JSONParser]
    # What the page sends besides its form's fields, with a description of each.
    extras: dict[str, str] = {}

    def __init__(self, request: Request, view: Callable[..., HttpResponse], arguments: dict[str, Any]) -> None:
        assert isinstance(request.user, User)
        self.request, self.user, self.view, self.arguments = request, request.user, view, arguments
        self.body = body_of(request) if request.method == "POST" else {}
        self.key, self.fingerprint = key_of(request), fingerprint_of(request, self.body)
        self.price: str | None = request.query_params.get("price")
        self.query = request.query_params.copy()
        self.inner: Any = None
        self.said = _Said()

    def run(self, data: QueryDict | None = None, *, form_only: bool = False) -> HttpResponse:
        """A GET, or with `data` a POST."""
        inner: Any = copy(self.request._request)
        self.inner = inner
        inner.method, inner.POST = ("GET", QueryDict()) if data is None else ("POST", data)
        inner.GET = self.query.copy()
        inner.GET.update({name: text_of(name, self.body[name]) for name in self.steering()})
        inner.path, inner.user, inner.htmx = self.request.path.removeprefix(ROOT), self.user, None
        inner._files = self.request.FILES
        inner._messages = self.said = _Said()
        inner.by_api = ByApi(self.fingerprint, self.price, form_only)
        return self.view(inner, **self.arguments)

    def steering(self) -> Collection[str]:
        """The names in the body that are no field's, or that decide which fields there are."""
        return [name for name in self.extras if name in self.body]

    def carried(self, values: Values) -> Values:
        """The page's hidden inputs."""
        return {}

    def names(self, values: Values) -> list[str]:
        return list(values["form"].fields)

    def about(self, values: Values) -> Values:
        return {}

    def bill(self, values: Values) -> Values | None:
        return bill_of(values["outcome"]) if values.get("outcome") else None

    def receipt(self) -> Response | None:
        """The answer, once this very request has been carried out."""
        entry = earlier_entry(self.user, self.key, self.fingerprint)
        return written(entry) if entry else None

    def led_away(self, reply: HttpResponse) -> Refusal:
        """Why a browser would have been sent to another page."""
        said = " ".join(message for _, message in self.said)
        if any(level == messages.ERROR for level, _ in self.said):
            return Refusal(said)
        page = reply.get("Location", "")
        return Conflict(said or f"That step is not open now. See {call_at(page) or page}")

    def form_in(self, reply: HttpResponse) -> Values:
        if not isinstance(reply, Undrawn):
            raise self.led_away(reply)
        if "form" not in reply.values:
            raise self.formless(reply.values)
        return reply.values

    def formless(self, values: Values) -> Refusal:
        """The page explains something in place of its form."""
        return Conflict(values.get("why") or f"That step is not open now. The page says why: {self.inner.path}")

    def describe(self) -> Response:
        values = self.form_in(self.run())
        form = values["form"]
        offered = ["reason", *self.inner.offered] if self.inner.offered or values.get("overridable") else []
        return Response(
            {
                "title": str(values.get("title", "")),
                "intro": str(values.get("intro", "")),
                "fields": [described(form, name) for name in self.names(values)],
                "preview": self.bill(values),
                "refusal": values.get("warning") or (form.refusal and form.refusal.message),
                "word": offered,
                "about": self.about(values),
            }
        )

    def _word(self, word: Any) -> Values:
        if not isinstance(word, dict | None):
            raise ValidationError({"word": [f"Send an object with any of {', '.join(WORD)}."]})
        if word and not self.inner.member.is_gm:
            raise Forbidden("Only a GM gives `word`.")
        require_known(word or (), WORD, f"`word` takes {', '.join(WORD)}.")
        typed = {name: text_of("word", value) for name, value in (word or {}).items() if value is not None}
        if any(len(text) > LONGEST_REASON for text in typed.values()):
            raise ValidationError({"word": [f"Each part takes {LONGEST_REASON} characters at most."]})
        return {f"word-{name}": text for name, text in typed.items()}

    def filled(self) -> QueryDict:
        values, body = self.form_in(self.run(form_only=True)), dict(self.body)
        form, names = values["form"], self.names(values)
        word = self._word(body.pop("word", None)) if self.takes_word else {}
        require_known(body, {*names, *self.steering()})
        defaults = {name: default_of(form[name]) for name in names}
        return form_data(form.fields, {**defaults, **self.carried(values), **body, **word, "key": self.key})

    def moved_on(self, reply: HttpResponse) -> Response:
        """A POST has led to another page, and has left no receipt."""
        raise self.led_away(reply)

    def outcome(self, reply: HttpResponse, *, previewing: bool) -> Response:
        if not isinstance(reply, Undrawn):
            return self.moved_on(reply)
        values = self.form_in(reply)
        form: ActionForm = values["form"]
        if form.errors:
            return Response(
                problem_in(form) | {"overridable": bool(values.get("overridable"))}, status_of(form.refusal)
            )
        bill = self.bill(values)
        if previewing and bill:
            return Response(bill)
        detail = "The bill is not the one that `price` stands for. Nothing has happened."
        return Response({"detail": detail, "preview": bill} if bill else {"detail": values["warning"]}, 409)

    def preview(self) -> Response:
        if not self.previews:
            refuse_a_preview(self.request)
        data = self.filled()
        data["preview"] = "1"
        return self.outcome(self.run(data), previewing=True)

    def write(self) -> Response:
        reply = self.run(self.filled())
        return self.receipt() or self.outcome(reply, previewing=False)

    def send(self) -> Response:
        if wants_preview(self.request):
            return self.preview()
        if first := self.receipt():
            return first
        try:
            return self.write()
        except (Refusal, ValidationError, PermissionDenied, Http404):
            # The same request, sent twice at once, may have changed the form between that look and this attempt.
            if first := self.receipt():
                return first
            raise
