from django.urls import include, path

from campaigns.core.views.people import join
from campaigns.hub.views import front, new_campaign

FEATURES = (
    *("hub", "hub.uploads", "hub.forcefiles", "hub.advice", "hub.story", "hub.paper"),
    *("core", "catalogue", "roster", "battles", "opposition", "tracker"),
    *("market", "tracks", "contracts", "strategic", "squads"),
)

urlpatterns = [
    path("", front, name="front"),
    path("join/<slug:token>/", join, name="join"),
    path("campaigns/new/", new_campaign, name="campaign_new"),
    *(path("campaigns/<uuid:campaign_id>/", include(f"campaigns.{feature}.urls")) for feature in FEATURES),
]
