from collections.abc import Iterator

from django.urls import reverse

from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.core.menu import Link
from campaigns.core.models import Member
from campaigns.core.situation import CardPart
from campaigns.roster import api, audit, export, todos, urls
from campaigns.roster.company import CompanyWatcher
from campaigns.roster.construction.acceptance import ACCEPT, FINISH
from campaigns.roster.refits import REFIT
from campaigns.roster.views import company, construction, corrections, upkeep


def menu(member: Member) -> Iterator[Link]:
    if member.own_force_id:
        path = reverse("force", args=[member.campaign_id, member.own_force_id])
        yield Link("Force", "force", path, ("force", "repairs"), 10, in_bar=True, own_force=True)


FEATURE = Feature(
    name="roster",
    commands=commands_in(company, construction, corrections, upkeep),
    pages=urls.urlpatterns,
    api=api.urlpatterns,
    menu=menu,
    todos=todos.todos,
    requests=[ACCEPT, FINISH, REFIT],
    transfer=export.TABLES,
    audit=audit.faults,
    provides=[CompanyWatcher(), CardPart(todos.fill_card)],
)
