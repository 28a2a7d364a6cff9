"""Turns a function that reads into a call."""

from collections.abc import Callable, Sequence
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.urls import URLPattern, path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.api_base import Problem, member_for
from campaigns.core.models import Campaign

IN_A_CAMPAIGN = "campaigns/<uuid:campaign_id>/"
Reader = Callable[..., Any]


class Reads(list[URLPattern]):
    """A module's `urlpatterns`. Each reader takes the member and the route's ids, and `query` if it has `filters`.
    Its docstring's first line is its summary."""

    def one(self, route: str, tag: str, out: Any) -> Callable[[Reader], Reader]:
        return lambda reader: self._add(reader, route, tag, out, many=False, filters={})

    def paged(self, route: str, tag: str, out: Any, **filters: str) -> Callable[[Reader], Reader]:
        return lambda reader: self._add(reader, route, tag, out, many=True, filters=filters)

    def _add(self, reader: Reader, route: str, tag: str, out: Any, *, many: bool, filters: dict[str, str]) -> Reader:
        summary, _, description = (reader.__doc__ or "").partition("\n")
        parameters: Sequence[OpenApiParameter] = [
            OpenApiParameter(name, str, description=words) for name, words in filters.items()
        ]

        class View(GenericAPIView):
            queryset: QuerySet[Campaign] = Campaign.objects.none()

            @extend_schema(
                operation_id=reader.__name__,
                summary=summary.removesuffix("."),
                description=" ".join(description.split()),
                tags=[tag],
                parameters=parameters,
                responses={200: out(many=many), 400: Problem, 403: Problem},
            )
            def get(self, request: Request, campaign_id: UUID, **ids: Any) -> Response:
                member = member_for(request, campaign_id)
                found = reader(member, **ids, **({"query": request.query_params} if filters else {}))
                if not many:
                    return Response(out(found, context={"request": request}).data)
                return self.get_paginated_response(out(self.paginate_queryset(found), many=True).data)

        self.append(path(IN_A_CAMPAIGN + route, View.as_view(), name=f"api_{reader.__name__}"))
        return reader
