"""The OpenAPI schema, and the page that shows it."""

from typing import Any, ClassVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import (
    OpenApiJsonRenderer,
    OpenApiJsonRenderer2,
    OpenApiYamlRenderer,
    OpenApiYamlRenderer2,
)
from drf_spectacular.views import SpectacularAPIView

from campaigns.core.api.commands import WORD
from campaigns.core.features import features

# JSON first, like every other answer. `?format=yaml` gives YAML.
FORMATS = [OpenApiJsonRenderer2, OpenApiJsonRenderer, OpenApiYamlRenderer, OpenApiYamlRenderer2]
MEANINGS = {
    "200": "Done.",
    "400": "The rules refuse it, or the request is wrong.",
    "401": "The token is missing, unknown or revoked.",
    "403": "You are in the campaign, but may not do this.",
    "404": "It does not exist, or you are not in its campaign.",
    "409": "The campaign has moved on.",
    "415": "The body is not sent as JSON.",
    "429": "Too many calls. `Retry-After` gives the seconds to wait.",
    "503": "The database is away. Send it again with the same key.",
}
# For the calls that name no part of their own: the first of these words in the path decides.
TAGS = {
    "v1/rules/": "Calculators",
    "/contracts/": "Contracts",
    "/forces/": "Forces",
    "/journal/": "Journal",
    "/entries/": "Journal",
    "/designs/": "Designs and files",
    "/": "Campaign",
}
PROBLEM = {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}}}


def _tags() -> list[str]:
    return list(dict.fromkeys(command.tag for feature in features() for command in feature.commands))


def _complete(route: str, method: str, operation: dict[str, Any]) -> None:
    """Adds the answers that come before any view, and a part and a summary where there is none."""
    applies = {"400": method == "post", "415": method == "post", "404": True, "429": True, "503": True}
    applies["401"] = {"token": []} in operation.get("security", ())
    given = {code: PROBLEM for code, does in applies.items() if does} | operation["responses"]
    operation["responses"] = {code: given[code] | {"description": MEANINGS.get(code, "")} for code in sorted(given)}
    if operation["tags"][0] not in _tags():
        operation["tags"] = [next(tag for words, tag in TAGS.items() if words in route)]
    operation.setdefault("summary", operation.get("description", "").partition(". ")[0].removesuffix("."))


class Generator(SchemaGenerator):
    def get_schema(self, request: Any = None, public: bool = False) -> dict[str, Any]:
        schema: dict[str, Any] = super().get_schema(request, public)  # type: ignore[no-untyped-call]
        for route, operations in schema["paths"].items():
            for method, operation in operations.items():
                _complete(route, method, operation)
        schema["components"]["schemas"]["Word"] = WORD
        return schema | {"tags": [{"name": tag} for tag in (*_tags(), "Calculators")]}


class KeptGenerator(Generator):
    """Anyone may ask for the schema, which is slow to make and never changes."""

    kept: ClassVar[dict[str, Any]] = {}

    def get_schema(self, request: Any = None, public: bool = False) -> dict[str, Any]:
        if not self.kept:
            KeptGenerator.kept = super().get_schema(None, public=True)
        return self.kept


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "api/reference.html")


urlpatterns = [
    path(
        "schema/",
        SpectacularAPIView.as_view(renderer_classes=FORMATS, generator_class=KeptGenerator),
        name="api_schema",
    ),
    path("reference/", reference, name="api_reference"),
]
