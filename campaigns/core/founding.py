"""Starting a campaign that is ready to play."""

from collections.abc import Callable
from dataclasses import dataclass

from django import forms

from campaigns.core.call import Call
from campaigns.core.campaign_actions import found_campaign
from campaigns.core.features import provided
from campaigns.core.models import Entry
from campaigns.core.operation import Operation


@dataclass(frozen=True)
class SiteStock:
    """A feature provides one for what the site must hold before a campaign starts or arrives. It is safe to repeat."""

    install: Callable[[], object]


@dataclass(frozen=True)
class Furnishing:
    """A feature provides one for what a campaign of these `economies` may start with. `field` asks the founder."""

    name: str
    field: Callable[[], forms.BooleanField]
    furnish: Callable[[Operation], None]
    economies: tuple[str, ...]


def stock_the_site() -> None:
    for stock in provided(SiteStock):
        stock.install()


def start_campaign(call: Call, **wanted: bool) -> Entry:
    """The call carries the unsaved campaign. It gets each `Furnishing` that `wanted` does not turn down by name."""

    def furnish(op: Operation) -> None:
        for each in provided(Furnishing):
            if wanted.get(each.name, True):
                each.furnish(op)

    stock_the_site()
    return found_campaign(call, furnish=furnish)
