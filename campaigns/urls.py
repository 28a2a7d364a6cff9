from django.urls import include, path

from campaigns.core.views.notices import stop_mail
from campaigns.core.views.people import join
from campaigns.home.views import front, new_campaign
from campaigns.reference.views import public_calculators, public_glossary, public_tables
from campaigns.transfer.claim_views import claim
from campaigns.transfer.views import import_campaign

FEATURES = (
    *("home", "imports.uploads", "imports.forces", "advice", "story", "printing", "transfer"),
    *("core", "catalogue", "roster", "battles", "opposition", "tracker"),
    *("market", "tracks", "contracts", "strategic", "squads", "reference", "tracks.joint"),
)

urlpatterns = [
    path("", front, name="front"),
    path("join/<slug:token>/", join, name="join"),
    path("claim/<slug:token>/", claim, name="claim"),
    path("story/<slug:token>/", include("campaigns.story.public_urls")),
    path("rules/", public_tables, name="public_rules"),
    path("rules/calculators/", public_calculators, name="public_calculators"),
    path("rules/glossary/", public_glossary, name="public_glossary"),
    path("no-mail/<str:token>/", stop_mail, name="stop_mail"),
    path("campaigns/new/", new_campaign, name="campaign_new"),
    path("campaigns/import/", import_campaign, name="campaign_import"),
    *(path("campaigns/<uuid:campaign_id>/", include(f"campaigns.{feature}.urls")) for feature in FEATURES),
]
