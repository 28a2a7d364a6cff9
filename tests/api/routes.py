"""The API's routes, from the URL configuration."""

import re
from dataclasses import dataclass
from typing import Any

from django.urls import URLResolver, get_resolver

from tests.site.reading import ONLY

ROOT = "api/v1/"
# They know of no campaign.
OPEN_TO_ALL = ("rules/", "schema/", "reference/")


@dataclass(frozen=True)
class Route:
    name: str
    pattern: str
    view: Any

    @property
    def page(self):
        return self.name.removeprefix("api_")

    @property
    def command(self):
        return getattr(self.view, "serves", None)

    @property
    def reads(self):
        return hasattr(self.view, "get")

    @property
    def writes(self):
        return hasattr(self.view, "post")

    @property
    def parameters(self):
        """Without the campaign's id."""
        return tuple(name for name in re.findall(r"<\w+:(\w+)>", self.pattern) if name != "campaign_id")

    @property
    def in_schema(self):
        return "/" + ROOT + re.sub(r"<\w+:(\w+)>", r"{\1}", self.pattern)

    def address(self, campaign, ids):
        """As `Bot` takes it."""
        return re.sub(r"<[^>]+>", "{}", self.pattern.replace("<uuid:campaign_id>", str(campaign.pk))).format(*ids)

    def fillings(self, world):
        if self.parameters == ("token",):
            return [[world.rows["claim" if self.page == "claim" else "invitation"]["open"].token]]
        return list(world.choices(self.page, self.parameters).values())

    def addresses(self, world):
        return [self.address(world.cast.campaign, ids) for ids in self.fillings(world)]


def every_pattern(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from every_pattern(pattern.url_patterns, route)
        else:
            yield route, pattern


def api_routes():
    calls = ((route.removeprefix(ROOT), each) for route, each in every_pattern() if route.startswith(ROOT))
    routes = (
        Route(each.name or route.split("/")[-2], route, each.callback.cls)
        for route, each in calls
        if not route.startswith(OPEN_TO_ALL)
    )
    return [route for route in routes if re.search(ONLY, route.page)]


def with_nulls(part):
    """OpenAPI 3.0 says `nullable` where JSON Schema has a type."""
    if not isinstance(part, dict):
        return part
    part = {name: with_nulls(inner) for name, inner in part.items()}
    return {"anyOf": [part, {"type": "null"}]} if part.get("nullable") else part
