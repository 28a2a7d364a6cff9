"""Makes a page's twin: the same address under /api/v1/, served by the same view."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

from django.http import HttpResponse
from django.urls import URLPattern, URLResolver, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, PolymorphicProxySerializer, extend_schema
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.core.api_base import IDEMPOTENCY_KEY, Problem
from campaigns.core.call import RULED
from campaigns.core.forms import LONGEST_REASON, ActionForm
from campaigns.core.pages import Undrawn
from campaigns.hub.api.exchange import Exchange
from campaigns.hub.api.shapes import Bill, FormOut, Refused
from campaigns.hub.api.translation import kind_of, property_of
from rules.refusal import Refusal

PREVIEW = OpenApiParameter("preview", str, description="With this, whatever its value, you get the bill and no more.")
PRICE = OpenApiParameter("price", str, description="A bill's `price`. If the bill is now another, the answer is 409.")
WHICH_LIST = OpenApiParameter("list", str, description="Which list, if not the first. A 400 names them.")
REFUSALS = dict.fromkeys((400, 403, 409), Refused)
_REASON = {"type": "string", "maxLength": LONGEST_REASON}
WORD = {
    "type": "object",
    "nullable": True,
    "description": "A GM's word. `reason` overrules a refusal, or explains a figure that replaces the rules' own.",
    "properties": {
        "reason": _REASON,
        **{name: {"type": "integer", "minimum": least, "maximum": most} for name, (least, most) in RULED.items()},
        "standing_in": _REASON | {"description": "Why you act for another's force."},
    },
    "additionalProperties": False,
}


@cache
def page_routes() -> dict[str, tuple[str, URLPattern]]:
    """By name, each page's whole route and its pattern."""

    def walk(patterns: list[Any], prefix: str) -> Iterator[tuple[str, URLPattern]]:
        for each in patterns:
            route = prefix + str(each.pattern)
            yield from walk(each.url_patterns, route) if isinstance(each, URLResolver) else [(route, each)]

    return {str(each.name): (route, each) for route, each in walk(import_module("campaigns.urls").urlpatterns, "")}


def body_schema(forms: tuple[type[ActionForm], ...], exchange: type[Exchange] = Exchange) -> dict[str, Any]:
    fields = {name: field for form in forms for name, field in form.base_fields.items() if kind_of(field) != "files"}
    properties = {name: property_of(field) for name, field in fields.items()}
    properties |= {name: {"type": "string", "description": words} for name, words in exchange.extras.items()}
    about = "A GET lists the fields that this campaign has here, with their choices. Omitted ones take their defaults."
    word = {"word": {"$ref": "#/components/schemas/Word"}} if exchange.takes_word else {}
    return {"type": "object", "description": about, "properties": properties | word}


def _answers(exchange: type[Exchange]) -> Any:
    own = exchange.answer if isinstance(exchange.answer, tuple) else filter(None, [exchange.answer])
    kinds = [*own, *([Bill] if exchange.previews else [])]
    name = "Or".join(kind.__name__ for kind in kinds)
    return PolymorphicProxySerializer(name, kinds, None, many=False) if len(kinds) > 1 else kinds[0]


class Twin:
    """`forms` only give the schema its properties. `page` and `suffix` make a second call of one page."""

    def __init__(
        self, summary: str, *forms: type[ActionForm], by: type[Exchange] = Exchange, page: str = "", suffix: str = ""
    ) -> None:
        self.summary, self.forms, self.by, self.page, self.suffix = summary, forms, by, page, suffix

    def route(self, name: str, tag: str) -> URLPattern:
        (route, page), by = page_routes()[self.page or name], self.by
        bodies = {"application/json": body_schema(self.forms, by)}
        if len(by.parsers) > 1:
            files = {"type": "array", "items": {"type": "string", "format": "binary"}}
            bodies["multipart/form-data"] = {"type": "object", "properties": {"files": files}}

        class View(APIView):
            parser_classes = by.parsers
            twin_of = page

            @extend_schema(
                operation_id=f"{name}_form",
                summary=f"{self.summary}: the form",
                tags=[tag],
                responses={200: FormOut, **REFUSALS},
            )
            def get(self, request: Request, **ids: Any) -> Response:
                return by(request, page.callback, ids | page.default_args).describe()

            @extend_schema(
                operation_id=name,
                summary=self.summary,
                tags=[tag],
                request=bodies,
                responses={200: _answers(by), **REFUSALS},
                parameters=[IDEMPOTENCY_KEY, *([PREVIEW, PRICE] if by.previews else [])],
            )
            def post(self, request: Request, **ids: Any) -> Response:
                return by(request, page.callback, ids | page.default_args).send()

        return path(route + self.suffix, View.as_view(), name=f"api_{name}")


class _WhateverIsAccepted(BaseContentNegotiation):
    def select_parser(self, request: Request, parsers: Any) -> Any:
        return parsers[0]

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


def _file(exchange: Exchange) -> HttpResponse:
    reply = exchange.run()
    if "Content-Disposition" in reply:
        return reply
    if not isinstance(reply, Undrawn):
        raise exchange.led_away(reply)
    # A page of MegaMek lists to choose from.
    keys = [export.key for export in reply.values["exports"]]
    if not keys or "list" in exchange.query:
        raise Refusal(f"There is no such list. You can have: {', '.join(keys) or 'none yet'}.")
    exchange.query["list"] = keys[0]
    return _file(exchange)


@dataclass(frozen=True)
class Download:
    summary: str
    media_type: str
    parameters: tuple[OpenApiParameter, ...] = ()

    def route(self, name: str, tag: str) -> URLPattern:
        route, page = page_routes()[name]

        class View(APIView):
            content_negotiation_class = _WhateverIsAccepted
            twin_of = page

            @extend_schema(
                operation_id=name,
                summary=self.summary,
                tags=[tag],
                parameters=list(self.parameters),
                responses={(200, self.media_type): OpenApiTypes.BINARY, 400: Problem, 403: Problem, 409: Problem},
            )
            def get(self, request: Request, **ids: Any) -> HttpResponse:
                exchange = Exchange(request, page.callback, ids | page.default_args)
                return _file(exchange)

        return path(route, View.as_view(), name=f"api_{name}")
