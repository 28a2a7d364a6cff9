"""Serves a command as an API call, at its page's address below /api/v1/, and describes it for the schema."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.urls import URLPattern, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, PolymorphicProxySerializer, extend_schema
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.core.api.calling import CommandCall, refusal_for, visit_of
from campaigns.core.api.reading import IN_A_CAMPAIGN
from campaigns.core.api.shapes import Bill, FormOut, Refused
from campaigns.core.api.translation import kind_of, property_of
from campaigns.core.api_base import IDEMPOTENCY_KEY, Problem, Written
from campaigns.core.call import RULED
from campaigns.core.commands import Command, Download, NoForm, NotOpen
from campaigns.core.forms import LONGEST_REASON, ActionForm

PREVIEW = OpenApiParameter("preview", str, description="With this, whatever its value, you get the bill and no more.")
PRICE = OpenApiParameter("price", str, description="A bill's `price`. If the bill is now another, the answer is 409.")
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


def body_schema(
    forms: Sequence[type[ActionForm]], extras: Mapping[str, str] | None = None, *, takes_word: bool = False
) -> dict[str, Any]:
    fields = {name: field for form in forms for name, field in form.base_fields.items() if kind_of(field) != "files"}
    properties = {name: property_of(field) for name, field in fields.items()}
    properties |= {name: {"type": "string", "description": words} for name, words in (extras or {}).items()}
    about = "A GET lists the fields that this campaign has here, with their choices. Omitted ones take their defaults."
    word = {"word": {"$ref": "#/components/schemas/Word"}} if takes_word else {}
    return {"type": "object", "description": about, "properties": properties | word}


def _bodies(command: Command) -> dict[str, Any]:
    bodies = {"application/json": body_schema(command.forms, command.extras, takes_word=command.takes_word)}
    if command.takes_files:
        one = {"type": "string", "format": "binary"}
        files = {
            name: {"type": "array", "items": one} if field.widget.allow_multiple_selected else one
            for form in command.forms
            for name, field in form.base_fields.items()
            if kind_of(field) == "files"
        }
        properties = bodies["application/json"]["properties"] | files
        bodies["multipart/form-data"] = {"type": "object", "properties": properties}
    return bodies


def _answers(command: Command) -> Any:
    kinds = [*([Written] if command.answers is None else command.answers), *([Bill] if command.previews else [])]
    name = "Or".join(kind.__name__ for kind in kinds)
    return PolymorphicProxySerializer(name, kinds, None, many=False) if len(kinds) > 1 else kinds[0]


class CommandView(APIView):
    serves: Command | Download

    def handle_exception(self, exc: Exception) -> Response:
        return super().handle_exception(refusal_for(self.request, exc) if isinstance(exc, NotOpen | NoForm) else exc)


def _command_view(command: Command) -> type[CommandView]:
    class View(CommandView):
        parser_classes = (JSONParser, MultiPartParser) if command.takes_files else (JSONParser,)
        serves = command

        @extend_schema(
            operation_id=f"{command.name}_form",
            summary=f"{command.summary}: the form",
            tags=[command.tag],
            responses={200: FormOut, **REFUSALS},
        )
        def get(self, request: Request, campaign_id: UUID, **ids: Any) -> Response:
            return CommandCall(command, request, campaign_id, ids).describe()

        @extend_schema(
            operation_id=command.name,
            summary=command.summary,
            tags=[command.tag],
            request=_bodies(command),
            responses={200: _answers(command), **REFUSALS},
            parameters=[IDEMPOTENCY_KEY, *([PREVIEW, PRICE] if command.previews else [])],
        )
        def post(self, request: Request, campaign_id: UUID, **ids: Any) -> Response:
            return CommandCall(command, request, campaign_id, ids).send()

    return View


class _WhateverIsAccepted(BaseContentNegotiation):
    def select_parser(self, request: Request, parsers: Any) -> Any:
        return parsers[0]

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


def _download_view(download: Download) -> type[CommandView]:
    class View(CommandView):
        content_negotiation_class = _WhateverIsAccepted
        serves = download

        @extend_schema(
            operation_id=download.name,
            summary=download.summary,
            tags=[download.tag],
            parameters=[OpenApiParameter(name, str, description=words) for name, words in download.parameters.items()],
            responses={(200, download.media_type): OpenApiTypes.BINARY, 400: Problem, 403: Problem, 409: Problem},
        )
        def get(self, request: Request, campaign_id: UUID, **ids: Any) -> HttpResponse:
            return download.make(visit_of(request, campaign_id), **ids)

    return View


def call_of(command: Command | Download) -> URLPattern:
    view = _command_view(command) if isinstance(command, Command) else _download_view(command)
    return path(IN_A_CAMPAIGN + command.route, view.as_view(), name=f"api_{command.name}")
