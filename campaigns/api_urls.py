from django.urls import include, path

FEATURES = ("core", "catalogue", "roster", "contracts", "reference", "transfer")
OF_THE_PAGES = ("entrance", "campaign_reads", "force_reads", "battle_reads", "tables", "firefights", "calls", "schema")

urlpatterns = [
    *(path("", include(f"campaigns.{feature}.api")) for feature in FEATURES),
    *(path("", include(f"campaigns.hub.api.{part}")) for part in OF_THE_PAGES),
]
