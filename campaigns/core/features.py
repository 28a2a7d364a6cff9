"""What the rest of the product must know of a feature. `FEATURES` in the settings is the only list of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar

from django.conf import settings
from django.urls import URLPattern, URLResolver

if TYPE_CHECKING:
    from accounts.watchers import AccountWatcher
    from campaigns.core.approvals import Request
    from campaigns.core.commands import Command, Download
    from campaigns.core.export import Exported
    from campaigns.core.menu import GmLink, Tab
    from campaigns.core.models import Campaign, Force, Member
    from campaigns.core.operation import Operation
    from campaigns.core.search import Hit
    from campaigns.core.situation import Situation
    from campaigns.core.todos import Todo

T = TypeVar("T")
Routes = Sequence[URLPattern | URLResolver]


@dataclass(frozen=True, kw_only=True)
class Feature:
    name: str
    # Each is a page and an API call.
    commands: Sequence["Command | Download"] = ()
    # Its other pages in a campaign, below `campaigns/<id>/`; those outside any; and its other calls, below `api/v1/`.
    pages: Routes = ()
    site_pages: Routes = ()
    api: Routes = ()
    # Its tabs in the menu's areas, and its jobs on the GM's overview.
    menu: Callable[["Member"], Iterable["Tab | GmLink"]] | None = None
    # What it finds for a search, of the things that the member may see.
    search: Callable[["Member", str], Iterable["Hit"]] | None = None
    # For the home page, the force's page and notifications.
    todos: Callable[["Situation", "Member"], Iterable["Todo"]] | None = None
    # What granting each of its requests does.
    requests: Sequence["Request"] = ()
    # Its tables, as an export carries them.
    transfer: Sequence["Exported"] = ()
    # A sentence for each thing that is wrong with a campaign's rows.
    audit: Callable[["Campaign"], Iterable[str]] | None = None
    # What its battles are fought for: a `battles.engagement.Engagement` for each value of `Battle.engagement`.
    engagements: Mapping[str, Any] = field(default_factory=dict)
    # A force goes to battle.
    on_departure: Callable[["Operation", "Force"], None] | None = None
    # What hears of password resets and closed accounts.
    account_watcher: "AccountWatcher | None" = None
    # Its implementations of earlier features' classes, such as a `Watcher`. Those features call `provided()`.
    provides: Sequence[object] = ()


@cache
def features() -> tuple[Feature, ...]:
    return tuple(import_module(f"campaigns.{name}.feature").FEATURE for name in settings.FEATURES)


def provided(kind: type[T]) -> list[T]:
    """Every feature's instances of this class, in the order of the features."""
    return [each for feature in features() for each in feature.provides if isinstance(each, kind)]
