from collections.abc import Iterator

from django.urls import path

from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.core.menu import Area, Tab
from campaigns.core.models import Member
from campaigns.deals import api, audit, export, offers, payments, todos, views


def menu(member: Member) -> Iterator[Tab]:
    yield Tab(Area.FORCES, "Deals", ("deals",), ("deals",), 15)


FEATURE = Feature(
    name="deals",
    commands=commands_in(views),
    pages=[path("deals/", views.deals, name="deals")],
    api=api.urlpatterns,
    menu=menu,
    todos=todos.todos,
    requests=[payments.PAY, offers.TAKE_OVER],
    transfer=export.TABLES,
    audit=audit.faults,
    provides=[offers.Disbanding()],
)
