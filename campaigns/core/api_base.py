"""What the API's views share."""

import json
from collections.abc import Iterable
from typing import Any
from uuid import UUID, uuid4

from django.http import Http404
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers, status
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import exception_handler

from accounts.models import User
from campaigns.core.access import member_of
from campaigns.core.call import Call, digest
from campaigns.core.errors import Conflict, Forbidden, offer
from campaigns.core.models import Entry, Force, Member
from campaigns.core.undo import HasDependents
from rules.refusal import Refusal

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    str,
    OpenApiParameter.HEADER,
    description="Any text, new for each request. A repeat gets the first answer and changes nothing.",
)


class Written(serializers.Serializer):
    entry = serializers.UUIDField(help_text="The id of the journal entry.")
    summary = serializers.CharField()


class Problem(serializers.Serializer):
    detail = serializers.CharField()

    def get_fields(self) -> dict[str, serializers.Field]:
        # Not a class attribute: a serializer has `fields` of its own.
        by_name = serializers.DictField(required=False, help_text="What is wrong with each field of the body.")
        return super().get_fields() | {"fields": by_name}


def one_of(choices: Iterable[str]) -> serializers.ChoiceField:
    values = list(map(str, choices))
    return serializers.ChoiceField(values, error_messages={"invalid_choice": offer(values)})


class Pages(LimitOffsetPagination):
    default_limit = 100
    max_limit = 500

    def get_offset(self, request: Request) -> int:
        return min(super().get_offset(request), 10**9)


def sentences(errors: Any, path: str = "") -> list[str]:
    """A serializer's nested errors as flat sentences that name their fields."""
    if isinstance(errors, dict):
        named = (("" if name == "non_field_errors" else str(name), inner) for name, inner in errors.items())
        return [line for name, inner in named for line in sentences(inner, ".".join(filter(None, [path, name])))]
    if isinstance(errors, list):
        places = ((inner, path if isinstance(inner, str) else f"{path}[{place}]") for place, inner in enumerate(errors))
        return [line for inner, where in places for line in sentences(inner, where)]
    return [f"{path}: {errors}" if path else str(errors)]


def _encodable(data: Any) -> Any:
    """A message may quote what was sent, and JSON can carry half a surrogate pair, which UTF-8 cannot."""
    return json.loads(json.dumps(data, ensure_ascii=False).encode(errors="replace"))


def status_of(refusal: Refusal | None) -> int:
    return 403 if isinstance(refusal, Forbidden) else 409 if isinstance(refusal, Conflict) else 400


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """Every error answers with a sentence in `detail`."""
    if isinstance(error, Refusal):
        body: dict[str, Any] = {"detail": error.message}
        if isinstance(error, HasDependents):
            body["dependents"] = [str(entry.pk) for entry in error.dependents]
        return Response(_encodable(body), status_of(error))
    if isinstance(error, Http404):
        return Response({"detail": "It does not exist, or you are not in its campaign."}, status.HTTP_404_NOT_FOUND)
    if isinstance(error, RecursionError):
        return Response({"detail": "The JSON is nested too deeply."}, status.HTTP_400_BAD_REQUEST)
    response = exception_handler(error, context)
    if response is None:
        return None
    if isinstance(error, serializers.ValidationError):
        response.data = {"detail": " ".join(sentences(error.detail)[:10]), "fields": error.detail}
    response.data = _encodable(response.data)
    return response


def member_for(request: Request, campaign_id: UUID | None) -> Member:
    if campaign_id is None:
        raise Http404
    return member_of(request.user, campaign_id)


def force_and_member(request: Request, force_id: UUID) -> tuple[Force, Member]:
    """For a call whose address names a force, and no campaign."""
    force = Force._base_manager.filter(pk=force_id).first()
    member = member_for(request, force.campaign_id if force else None)
    assert force
    return force, member


def refuse_a_preview(request: Request) -> None:
    """Someone who only meant to look must never find that they have acted."""
    if "preview" in request.query_params:
        raise Refusal("This call has no preview.")


def call_for(request: Request, member: Member, arguments: dict[str, Any]) -> Call:
    assert isinstance(request.user, User)
    refuse_a_preview(request)
    key = request.headers.get("Idempotency-Key") or uuid4().hex
    return Call(
        member.campaign, request.user, key, digest(json.dumps([request.path, arguments], default=str, sort_keys=True))
    )


def written(entry: Entry) -> Response:
    # Sorted, so that a repeat is the same to the byte: PostgreSQL reorders the keys that it stores.
    return Response({"entry": str(entry.pk), "summary": entry.summary, **dict(sorted(entry.answer.items()))})
