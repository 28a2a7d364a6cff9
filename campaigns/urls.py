from django.urls import include, path

from campaigns.core.command_pages import pages_of
from campaigns.core.features import features

in_a_campaign = [page for feature in features() for page in (*feature.pages, *pages_of(feature.commands))]

urlpatterns = [
    *(page for feature in features() for page in feature.site_pages),
    path("campaigns/<uuid:campaign_id>/", include(in_a_campaign)),
]
