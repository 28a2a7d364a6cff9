from campaigns.catalogue import api, export, table_views, urls, views
from campaigns.catalogue.gaining import GainedBuilds
from campaigns.catalogue.menu import menu
from campaigns.catalogue.search import find_designs
from campaigns.catalogue.selectors import has_imported_designs
from campaigns.catalogue.starter import install_starter_designs
from campaigns.core.checklist import SetupStep
from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.core.founding import SiteStock

BRING_THE_CATALOGUE = SetupStep(
    "Bring the catalogue",
    "Warchest starts with the well-known designs. MegaMek's files or a list from MekBay add thousands.",
    "Import",
    "upload",
    has_imported_designs,
    order=20,
)

FEATURE = Feature(
    name="catalogue",
    commands=commands_in(table_views, views),
    pages=urls.urlpatterns,
    api=api.urlpatterns,
    menu=menu,
    search=find_designs,
    transfer=export.TABLES,
    provides=[SiteStock(install_starter_designs), BRING_THE_CATALOGUE, GainedBuilds()],
)
