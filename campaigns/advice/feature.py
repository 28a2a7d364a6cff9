from campaigns.advice import urls
from campaigns.core.features import Feature

FEATURE = Feature(
    name="advice",
    pages=urls.urlpatterns,
)
