from django.urls import path

from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.transfer import api, claim_views, export, views
from campaigns.transfer.deleting import AccountCleanup
from campaigns.transfer.menu import menu

FEATURE = Feature(
    name="transfer",
    commands=commands_in(claim_views, views),
    pages=[path("export/", views.export, name="export"), path("places/", claim_views.claims, name="claims")],
    site_pages=[
        path("claim/<slug:token>/", claim_views.claim, name="claim"),
        path("campaigns/import/", views.import_campaign, name="campaign_import"),
    ],
    api=api.urlpatterns,
    menu=menu,
    transfer=export.TABLES,
    account_watcher=AccountCleanup(),
)
