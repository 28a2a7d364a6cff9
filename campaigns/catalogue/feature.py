from collections.abc import Iterator

from campaigns.catalogue import api, export, table_views, urls, views
from campaigns.catalogue.starter import install_starter_designs
from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.core.founding import SiteStock
from campaigns.core.menu import Link
from campaigns.core.models import Member


def menu(member: Member) -> Iterator[Link]:
    yield Link("Catalogue", "catalogue", member.campaign.url("designs"), ("catalogue",), 120)


FEATURE = Feature(
    name="catalogue",
    commands=commands_in(table_views, views),
    pages=urls.urlpatterns,
    api=api.urlpatterns,
    menu=menu,
    transfer=export.TABLES,
    provides=[SiteStock(install_starter_designs)],
)
