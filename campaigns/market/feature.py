from collections.abc import Iterator

from django.urls import reverse

from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.core.menu import Link
from campaigns.core.models import Member
from campaigns.market import api, audit, export, todos, urls, views
from campaigns.market.sales import SELL
from campaigns.market.searches import ROLL, lapse_market


def menu(member: Member) -> Iterator[Link]:
    if member.own_force_id:
        path = reverse("market", args=[member.campaign_id, member.own_force_id])
        yield Link("Market", "market", path, ("market",), 30, in_bar=True, own_force=True)


FEATURE = Feature(
    name="market",
    commands=commands_in(views),
    pages=urls.urlpatterns,
    api=api.urlpatterns,
    menu=menu,
    todos=todos.todos,
    requests=[ROLL, SELL],
    transfer=export.TABLES,
    audit=audit.faults,
    on_departure=lapse_market,
)
